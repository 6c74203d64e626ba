"""The rule behind go_kube_library: generated files of one package, for its go_library to embed."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule", "new_go_info")
load(":core/actions.bzl", "declare")
load(":core/nogo.bzl", "NOGO_ATTRS", "hide_from_nogo")
load(":core/providers.bzl", "CopiesInfo", "GeneratedGoInfo", "GeneratorInfo")
load(":core/reduce.bzl", "MAX_IMPORT_DISTANCE", "REDUCE_ATTRS", "STUB", "go_files", "merge", "reduce", "stubs")
load(":generate/jobs.bzl", "HEADER_ATTRS", "JOB_ATTRS", "check_jobs", "importpaths", "one_run", "run_jobs")

def _outs(generators):
    writers = {}
    for generator in generators:
        out = generator[GeneratorInfo].out
        if not out.endswith(".go") or out.endswith("_test.go") or out[0] in "._":
            fail("the out of {} must be the name of a Go file that is compiled; got {}\n  for other files, use go_generated_files".format(generator.label, repr(out)))
        if out in writers:
            fail("the generators {} and {} both write {}\n  list only one of them".format(writers[out], generator.label.name, out))
        writers[out] = generator.label.name
    return writers.keys()

def _importable_arg(target):
    return "importable=" + target[GoArchive].data.importpath

def _go_kube_library_impl(ctx):
    go = go_context(ctx, importpath = ctx.attr.importpath, maybe_needs_cc_toolchain = False)
    srcs, outs = go_files(ctx.files.srcs), _outs(ctx.attr.generators)
    stub = reduce(ctx, STUB, srcs, go.mode)
    own = [struct(importpaths = (ctx.attr.importpath,), file = stub)]
    all_stubs = merge(STUB, ctx.attr.deps + ctx.attr.peers + ctx.attr.compilers, ctx.attr.generators, own)
    importable = depset(transitive = [all_stubs.dep_levels[0], all_stubs.dep_levels[MAX_IMPORT_DISTANCE - 1]], order = "preorder")
    runs = [
        one_run(generator, askedBy = ctx.attr.asked_by.get(str(i)), file = outs[i], flags = ctx.attr.flags.get(str(i)))
        for i, generator in enumerate(ctx.attr.generators)
    ]
    target = {"elsewhere": ctx.attr.elsewhere, "importPath": ctx.attr.importpath, "packages": [ctx.attr.importpath], "peers": importpaths(ctx.attr.peers)}
    files = [declare(ctx, out) for out in outs]
    unforeseen = [i for i, r in enumerate(runs) if not r.info.is_ours]
    add_importable = lambda args: args.add_all(importable if unforeseen else [], map_each = _importable_arg)
    check_jobs(ctx, run_jobs(ctx, go, target, runs, all_stubs), "library", {"unforeseen": unforeseen}, {"out": files}, add_args = add_importable)
    compiled = hide_from_nogo(ctx, files)

    # The embedding library compiles srcs, so they aren't passed on.
    return [
        new_go_info(go, struct(), generated_srcs = compiled, deps = [t[GoArchive] for t in importable.to_list()], coverage_instrumented = False),
        DefaultInfo(files = depset(files)),
        CopiesInfo(files = {f.basename: f for f in files}, in_use = srcs),
        GeneratedGoInfo(compiled = compiled, hidden = [f for f, r in zip(compiled, runs) if r.info.is_ours], srcs = srcs, stub = stub, summary = None),
        OutputGroupInfo(go_generated_srcs = files),
    ]

go_kube_library = go_rule(
    _go_kube_library_impl,
    doc = "Runs the user's generators for one package.",
    attrs = JOB_ATTRS | REDUCE_ATTRS | HEADER_ATTRS | NOGO_ATTRS | {
        "asked_by": attr.string_list_dict(doc = "Internal: the macro's, by the index of the generator."),
        # `compilers` and `library` have these names because rules_go's packages driver follows them. Under
        # other names, editors wouldn't resolve the generated code's imports.
        "compilers": attr.label_list(doc = "Internal: what the built-in generators' code imports.", providers = [GoArchive], aspects = [stubs]),
        "deps": attr.label_list(doc = "The libraries that `srcs` import. Don't list what only generated code imports.", providers = [GoArchive], aspects = [stubs]),
        "elsewhere": attr.string_list_dict(
            doc = """Hand-written [conversions and defaults that may apply](docs/helpers.md#functions-in-other-packages), by the
            label of a library that can't be a peer. The build fails if generated code would call one. Gazelle writes it.""",
        ),
        "flags": attr.string_list_dict(doc = "Internal: the macro's, by the index of the generator."),
        "generators": attr.label_list(doc = "Internal: the macro's, as labels.", providers = [GeneratorInfo], aspects = [stubs]),
        "importpath": attr.string(doc = "The import path of the package that the generated files belong to.", mandatory = True),
        "library": attr.label_list(doc = "Internal: a copy of peers and generators."),
        "peers": attr.label_list(
            doc = "The libraries that the package's tags name, and any other whose hand-written conversions or defaults count.",
            providers = [GoArchive],
            aspects = [stubs],
        ),
        "srcs": attr.label_list(doc = "The package's own files, as in its `go_library`.", allow_files = True, mandatory = True),
        "warnings": attr.string_dict(doc = "The [level](docs/checks.md#levels) of a warning, by its code or `all`: `off`, `warn` or `error`."),
    },
)
