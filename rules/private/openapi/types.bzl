"""go_openapi_types: a package's types, for a definitions file in a package that it imports."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule")
load(":core/providers.bzl", "GoTypesInfo")
load(":core/reduce.bzl", "GO_CONTEXT_ATTRS", "REDUCE_ATTRS", "SUMMARY", "go_files", "merge", "reduce", "summaries")

def _go_openapi_types_impl(ctx):
    go = go_context(ctx, importpath = ctx.attr.importpath, maybe_needs_cc_toolchain = False)
    own = struct(importpaths = (ctx.attr.importpath,), file = reduce(ctx, SUMMARY, go_files(ctx.files.srcs), go.mode))
    return [GoTypesInfo(importpath = ctx.attr.importpath), merge(SUMMARY, ctx.attr.deps, own = [own])]

go_openapi_types = go_rule(
    _go_openapi_types_impl,
    doc = """Stands for a go_library in `packages`, where the library itself would make an import cycle.

    ```starlark
    go_openapi_types(
        name = "v1beta1_types",
        srcs = ["doc.go", "types.go"],
        importpath = "example.com/shop/api/returns/v1beta1",
        deps = ["@io_k8s_apimachinery//pkg/apis/meta/v1:meta"],
    )
    ```
    """,
    attrs = REDUCE_ATTRS | GO_CONTEXT_ATTRS | {
        "deps": attr.label_list(
            doc = """The library's `deps`, without the package that holds the definitions. If one of them imports that package too,
            list its `go_openapi_types` in its place.""",
            providers = [[GoArchive], [GoTypesInfo]],
            aspects = [summaries],
        ),
        "importpath": attr.string(doc = "The package's import path, as in its `go_library`.", mandatory = True),
        "srcs": attr.label_list(doc = "The package's files, as in its `go_library`.", allow_files = True, mandatory = True),
    },
)
