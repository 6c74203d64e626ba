"""The two ways from a go_openapi_library's types to its files. The flag //rules:engine chooses.

builtin:  summaries -> OpenAPICheck -> model -> OpenAPIGen
upstream: stubs -> KubeStage -> KubeGen, which runs the user's openapi-gen -> KubeCheck
"""

load("@rules_go//go:def.bzl", "GoArchive")
load(":core/actions.bzl", "OPENAPI", "declare", "entry_args", "run", "step_args", "tool_attr")
load(":core/providers.bzl", "GoTypesInfo")
load(":generate/built_in.bzl", "built_in")
load(":generate/jobs.bzl", "check_jobs", "one_run", "run_jobs")

_UPSTREAM = Label("//rules/private:upstream_engine")

ENGINE_ATTRS = {
    "builtin_engine": tool_attr(None, "Internal: the program behind OpenAPICheck and OpenAPIGen, if that engine is chosen."),
    "upstream_engine": attr.label(doc = "Internal: the generator that runs the user's openapi-gen, if that engine is chosen."),
    "_reduced_stdlib": attr.label(doc = "The summaries of the standard library.", default = "//rules/private:stdlib_summary", allow_single_file = True),
}

def engine_attrs(name, tools, kwargs):
    """Returns the values of ENGINE_ATTRS.

    The other engine's program isn't even analysed: ours imports packages that an older gengo lacks.

    Args:
        name: the target's name.
        tools: labels by name, for an openapi-gen that doesn't come from go.mod.
        kwargs: the target's other attributes.

    Returns:
        A dict of attributes.
    """
    return {
        "builtin_engine": select({_UPSTREAM: None, "//conditions:default": OPENAPI}),
        "upstream_engine": select({_UPSTREAM: built_in(name, "openapi", tools, kwargs), "//conditions:default": None}),
    }

def listed_paths(ctx):
    return [p[GoTypesInfo].importpath if GoTypesInfo in p else p[GoArchive].data.importpath for p in ctx.attr.packages]

def _summary_args(entry):
    return entry_args("summary", entry)

def _importable_args(target):
    data = target[GoArchive].data
    return ["importable=" + path for path in (data.importpath,) + data.importpath_aliases]

def run_builtin(ctx, summaries, importable, out):
    """Declares the built-in engine's actions.

    Args:
        ctx: the rule's context.
        summaries: a SummariesInfo with all that the types may lead to.
        importable: a depset of the libraries that generated code may import.
        out: a struct of Files: `report` and `found` and, unless None, `definitions` and `model_names`.
    """
    model = declare(ctx, "model")
    settings = {
        "definitions": ctx.attr.definitions,
        "hasSrcs": bool(ctx.files.srcs),
        "importPath": ctx.attr.importpath,
        "markers": ctx.attr.markers,
        "modelNames": bool(out.model_names),
        "packages": listed_paths(ctx),
        "references": ctx.attr.references,
        "strict": ctx.attr.strict,
        "typesOnly": [p[GoTypesInfo].importpath for p in ctx.attr.packages if GoTypesInfo in p],
        "warnings": ctx.attr.warnings,
    }
    args = step_args(ctx, "check", settings, stdlib = ctx.file._reduced_stdlib, model = model, report = out.report, found = out.found)
    args.add_all(summaries.entries, map_each = _summary_args)
    args.add_all(importable, map_each = _importable_args)
    inputs = depset([ctx.file._reduced_stdlib], transitive = [summaries.files])
    run(ctx, "OpenAPICheck", "Checking API types of", ctx.executable.builtin_engine, args, inputs, [model, out.report, out.found])

    generated = [f for f in [out.definitions, out.model_names] if f]
    if generated:
        args = step_args(ctx, "generate", {"year": ctx.attr.header_year}, definitions = out.definitions, header = ctx.file.header, model = model, model_names = out.model_names)
        run(ctx, "OpenAPIGen", "Generating OpenAPI code for", ctx.executable.builtin_engine, args, [model] + ctx.files.header, generated)

def run_upstream(ctx, go, stubs, out):
    """Declares the upstream engine's actions.

    Args:
        ctx: the rule's context.
        go: rules_go's context.
        stubs: a SummariesInfo, which holds stubs under this engine.
        out: as for run_builtin.
    """
    is_set = {
        "markers": ctx.attr.markers,
        "references": ctx.attr.references != "allow",
        "strict": ctx.attr.strict,
        "warnings": [level for level in ctx.attr.warnings.values() if level != "off"],
    }
    unsupported = [name for name in is_set if is_set[name]]
    if unsupported:
        fail("""engine=upstream can't honour {}, since it runs openapi-gen as it is, without our checks
  remove that from the target and from Gazelle's directives, or use the built-in engine""".format(" or ".join(unsupported)))
    target = {"importPath": ctx.attr.importpath, "packages": listed_paths(ctx) + ([ctx.attr.importpath] if ctx.files.srcs else [])}
    jobs = run_jobs(ctx, go, target, [one_run(ctx.attr.upstream_engine)], stubs)
    check_jobs(ctx, jobs, "definitions", {}, {"definitions": out.definitions, "found": out.found, "model_names": out.model_names, "report": out.report})
