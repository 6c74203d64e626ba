"""The rule behind go_openapi_library. engines.bzl has the actions that write its files."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule", "new_go_info")
load(":core/actions.bzl", "declare", "is_first_party", "run", "run_command", "step_args")
load(":core/nogo.bzl", "hide_from_nogo")
load(":core/providers.bzl", "CopiesInfo", "GeneratedGoInfo")
load(":core/reduce.bzl", "MAX_IMPORT_DISTANCE", "SUMMARY", "go_files", "is_upstream_engine", "merge", "reduce")
load(":openapi/attrs.bzl", "LIBRARY_ATTRS", "MODEL_NAMES_FILE")
load(":openapi/engines.bzl", "listed_paths", "run_builtin", "run_upstream")
load(":openapi/providers.bzl", "GoOpenAPIInfo")

# From this many packages on, the compact form is compiled: upstream's form would take most of a rebuild's time.
_COMPACT_FROM = 16

def _compact(ctx, definitions):
    out = declare(ctx, "compact/zz_generated.compact.go")
    args = step_args(ctx, "compact", {}, definitions = definitions, out = out)
    run(ctx, "OpenAPICompact", "Compacting OpenAPI code for", ctx.executable._builder, args, [definitions], [out])
    return out

def _validate(ctx, found):
    if not ctx.file.known_violations:
        return []
    out = declare(ctx, "violations.ok")
    args = step_args(ctx, "violations", {"fix": run_command(ctx.label, "_accept")}, found = found, known = ctx.file.known_violations, out = out)
    run(ctx, "OpenAPIViolations", "Comparing API rule violations of", ctx.executable._builder, args, [found, ctx.file.known_violations], [out])
    return [out]

def _check_attrs(ctx):
    name = ctx.attr.filename
    if "/" in name or not name.endswith(".go") or name.endswith("_test.go") or name[0] in "._" or name == MODEL_NAMES_FILE:
        fail("filename must be the name of a Go source file, without a folder, other than {}; got {}".format(MODEL_NAMES_FILE, repr(name)))
    if not ctx.attr.definitions and (ctx.attr.packages or not ctx.files.srcs):
        fail("definitions = False writes only the model names of srcs; give it srcs and no packages")
    if ctx.attr.importpath in listed_paths(ctx):
        fail("packages lists {} itself, an import cycle; put its files in srcs instead".format(ctx.attr.importpath))

def _go_openapi_library_impl(ctx):
    _check_attrs(ctx)
    go = go_context(ctx, importpath = ctx.attr.importpath, maybe_needs_cc_toolchain = False)
    srcs = go_files(ctx.files.srcs)
    summary = reduce(ctx, SUMMARY, srcs, go.mode) if ctx.files.srcs else None
    own = [struct(importpaths = (ctx.attr.importpath,), file = summary)] if summary else []
    summaries = merge(SUMMARY, ctx.attr.deps + ctx.attr.packages, own = own)

    # The user's copy of kube-openapi, if there is one, comes before ours.
    importable = depset()
    if ctx.attr.definitions:
        near = summaries.dep_levels[MAX_IMPORT_DISTANCE if ctx.attr.references == "include" else MAX_IMPORT_DISTANCE - 1]
        importable = depset(transitive = [summaries.dep_levels[0], near, depset(ctx.attr.compilers)], order = "preorder")

    shipped = not is_first_party(ctx.label) and MODEL_NAMES_FILE in [f.basename for f in srcs]
    model_names = declare(ctx, MODEL_NAMES_FILE) if summary and not shipped else None
    definitions = declare(ctx, ctx.attr.filename) if ctx.attr.definitions else None
    generated = [f for f in [definitions, model_names] if f]
    out = struct(definitions = definitions, found = declare(ctx, "violations.json"), model_names = model_names, report = declare(ctx, "violations.report"))
    if is_upstream_engine(ctx):
        run_upstream(ctx, go, summaries, out)
    else:
        run_builtin(ctx, summaries, importable, out)

    compact = ctx.attr.compact and len(ctx.attr.packages) >= _COMPACT_FROM
    compiled = hide_from_nogo(ctx, [_compact(ctx, f) if compact and f == definitions else f for f in generated])

    # The embedding library compiles srcs, so they aren't passed on.
    go_info = new_go_info(go, struct(), generated_srcs = compiled, deps = [t[GoArchive] for t in importable.to_list()], coverage_instrumented = False)
    return [
        go_info,
        DefaultInfo(files = depset(generated)),
        CopiesInfo(files = {f.basename: f for f in generated}, in_use = srcs),
        GeneratedGoInfo(compiled = compiled, hidden = compiled, srcs = srcs, stub = None, summary = summary),
        GoOpenAPIInfo(beside = ctx.attr.beside, found_violations = out.found, has_definitions = ctx.attr.definitions, known_violations = ctx.file.known_violations),
        OutputGroupInfo(go_generated_srcs = generated, openapi_violations = [out.report], _validation = _validate(ctx, out.found)),
    ] + ([] if summary else [go.archive(go, go_info)])

go_openapi_library = go_rule(
    _go_openapi_library_impl,
    doc = "Generates a package's OpenAPI definitions and model names, for its go_library to embed.",
    attrs = LIBRARY_ATTRS,
)
