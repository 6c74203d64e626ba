"""go_kube_library: deepcopy, defaults, conversions and the like, for a go_library to embed."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule", "new_go_info")
load(":core/actions.bzl", "declare", "step_args")
load(":core/nogo.bzl", "NOGO_ATTRS", "hide_from_nogo")
load(":core/providers.bzl", "GeneratedGoInfo")
load(":core/reduce.bzl", "MAX_IMPORT_DISTANCE", "REDUCE_ATTRS", "STUB", "go_files", "merge", "reduce", "stubs")
load(":core/write_back.bzl", "write_back_targets")
load(":kube/jobs.bzl", "HEADER_ATTRS", "JOB_ATTRS", "check_jobs", "importpaths", "run_jobs")
load(":kube/tools.bzl", "find_tools", "library_labels", "missing_module")

# `imports` holds packages below apimachinery's pkg/. With their dependencies, they are all that the file may import from that module.
_GENERATORS = {
    "conversion": struct(tool = "conversion-gen", file = "zz_generated.conversion.go", imports = ["apis/meta/v1", "conversion", "runtime"]),
    "deepcopy": struct(tool = "deepcopy-gen", file = "zz_generated.deepcopy.go", imports = ["runtime"]),
    "defaults": struct(tool = "defaulter-gen", file = "zz_generated.defaults.go", imports = ["runtime"]),
    "lifecycle": struct(tool = "prerelease-lifecycle-gen", file = "zz_generated.prerelease-lifecycle.go", imports = ["runtime/schema"]),
    "object": struct(tool = "controller-gen", file = "zz_generated.deepcopy.go", imports = ["runtime"]),
    "register": struct(tool = "register-gen", file = "zz_generated.register.go", imports = ["apis/meta/v1", "runtime"]),
    "validation": struct(tool = "validation-gen", file = "zz_generated.validations.go", imports = ["api/safe", "api/validate", "runtime"]),
}

def _go_kube_library_impl(ctx):
    go = go_context(ctx, importpath = ctx.attr.importpath, maybe_needs_cc_toolchain = False)
    srcs = go_files(ctx.files.srcs)
    stub = reduce(ctx, STUB, srcs, go.mode)
    all_stubs = merge(STUB, ctx.attr.deps + ctx.attr.peers + ctx.attr.compilers, own = [struct(importpaths = (ctx.attr.importpath,), file = stub)])
    settings = {"elsewhere": ctx.attr.elsewhere, "generators": ctx.attr.generators, "importPath": ctx.attr.importpath, "peers": importpaths(ctx.attr.peers), "year": ctx.attr.header_year}
    jobs = run_jobs(ctx, go, "helpers", settings, all_stubs, ctx.attr.programs, header = ctx.file.header)
    files = [declare(ctx, _GENERATORS[name].file) for name in ctx.attr.generators]
    check_jobs(ctx, step_args(ctx, "helpers", {"generators": ctx.attr.generators, "warnings": ctx.attr.warnings}, out = files), jobs, files)
    compiled = hide_from_nogo(ctx, files)

    # The embedding library compiles srcs, so they aren't passed on.
    importable = depset(transitive = [all_stubs.dep_levels[0], all_stubs.dep_levels[MAX_IMPORT_DISTANCE - 1]], order = "preorder")
    return [
        new_go_info(go, struct(), generated_srcs = compiled, deps = [t[GoArchive] for t in importable.to_list()], coverage_instrumented = False),
        DefaultInfo(files = depset(files)),
        GeneratedGoInfo(compiled = compiled, files = files, srcs = srcs, stub = stub, summary = None),
        OutputGroupInfo(go_generated_srcs = files),
    ]

_go_kube_library = go_rule(
    _go_kube_library_impl,
    doc = "Runs the user's generators for one package.",
    attrs = JOB_ATTRS | REDUCE_ATTRS | HEADER_ATTRS | NOGO_ATTRS | {
        # `compilers` and `library` have these names because rules_go's packages driver follows them. Under
        # other names, editors wouldn't resolve the generated code's imports.
        "compilers": attr.label_list(doc = "Internal: what generated code imports.", providers = [GoArchive], aspects = [stubs]),
        "deps": attr.label_list(doc = "The libraries that srcs import.", providers = [GoArchive], aspects = [stubs]),
        "elsewhere": attr.string_list_dict(
            doc = "Hand-written conversions and defaults that may apply, by the label of their library. The build fails if one does, and that is no peer.",
        ),
        "generators": attr.string_list(doc = "Some of deepcopy, object, defaults, conversion, validation, lifecycle and register.", mandatory = True),
        "importpath": attr.string(doc = "The import path of the package that the generated files belong to.", mandatory = True),
        "library": attr.label_list(doc = "Internal: a copy of peers."),
        "peers": attr.label_list(
            doc = "The libraries that the package's tags name, and any other whose hand-written conversions or defaults count.",
            providers = [GoArchive],
            aspects = [stubs],
        ),
        "srcs": attr.label_list(doc = "The package's own files, as in its go_library.", allow_files = True, mandatory = True),
        "warnings": attr.string_dict(doc = "The level of a warning, by its code or `all`: `off`, `warn` or `error`."),
    },
)

def go_kube_library(name, generators, write_back = False, header_year = None, tools = {}, repositories = {}, **kwargs):
    """Generates a package's deepcopy, defaults, conversions and the like, for its go_library to embed.

    ```starlark
    go_kube_library(
        name = "orders_kube",
        srcs = ["doc.go", "types.go"],
        generators = ["conversion", "deepcopy"],
        importpath = "example.com/shop/api/orders/v1",
        peers = ["//api/orders"],
        deps = ["@io_k8s_apimachinery//pkg/apis/meta/v1:meta"],
    )
    ```

    Args:
        name: the target's name.
        generators: which to run. A plain list, without `select`.
        write_back: True adds `<name>_write` and `<name>_write_test`.
        header_year: what replaces YEAR in the header, as a string or a number.
        tools: labels by tool name, for those that don't come from go.mod.
        repositories: label prefixes by module path, for a vendored k8s.io/apimachinery.
            None, for a package's import path, says that the vendored copy lacks it.
        **kwargs: the attributes above, and `header`.
    """
    if type(generators) != "list" or not generators or [g for g in generators if g not in _GENERATORS]:
        fail("generators must be a plain list of some of {}; got {}".format(", ".join(_GENERATORS), generators))
    files = [_GENERATORS[g].file for g in generators]
    if len(depset(files).to_list()) < len(files):
        fail("generators must name each generator once, and only one of deepcopy and object, which write the same file")
    found = find_tools([_GENERATORS[g].tool for g in generators], tools)
    imports = depset([path for g in generators for path in _GENERATORS[g].imports]).to_list()
    missing = missing_module(repositories, "k8s.io/apimachinery")

    # Deepcopy code for plain structs doesn't import apimachinery, so the module may be missing.
    if missing and generators not in [["deepcopy"], ["object"]]:
        found["problem"] = found["problem"] or missing
    _go_kube_library(
        name = name,
        # A release that lacks a tool lacks its packages too, and Bazel would report those first.
        compilers = [] if missing or found["problem"] else library_labels(repositories, [("k8s.io/apimachinery", "pkg/" + path) for path in imports]),
        generators = generators,
        header_year = str(header_year) if type(header_year) == "int" else header_year,
        library = kwargs.get("peers"),
        **(kwargs | found)
    )
    if write_back:
        write_back_targets(name, depset([g.file for g in _GENERATORS.values()]).to_list(), kwargs, holds = "helpers")
