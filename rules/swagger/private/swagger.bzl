"""go_swagger_spec: Go sources -> OpenAPIScan -> OpenAPIDocument."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule")
load("@rules_go_openapi//rules:internal.bzl", "DOCUMENT_ATTRS", "document_targets", "is_first_party", "run", "step_args", "write_document")

def _go_files(files):
    return [f for f in files if (f.extension == "go" or f.is_directory) and not f.basename.endswith("_test.go")]

def _source_args(data, expander):
    role = "first_party" if is_first_party(data.label) else "third_party"
    return ["{}={}={}".format(role, data.importpath, f.path) for src in _go_files(data.srcs) for f in expander.expand(src)]

def _base_as_json(ctx):
    if not ctx.file.base:
        return []
    out = ctx.actions.declare_file(ctx.label.name + "_/base.json")
    args = step_args(ctx, "base", {}, base = ctx.file.base, out = out)
    run(ctx, "OpenAPIBase", "Reading the base of", ctx.executable._document, args, [ctx.file.base], [out])
    return [out]

def _go_swagger_spec_impl(ctx):
    go = go_context(ctx, maybe_needs_cc_toolchain = False)
    archives = [library[GoArchive] for library in ctx.attr.libraries]
    packages = depset(transitive = [archive.transitive for archive in archives])
    base = _base_as_json(ctx)
    scanned = ctx.actions.declare_file(ctx.label.name + "_/scanned.json")
    args = step_args(ctx, "scan", {
        "buildTags": go.mode.tags,
        "exclude": ctx.attr.exclude_packages,
        "excludeTags": ctx.attr.exclude_tags,
        "goExtensions": ctx.attr.go_extensions,
        "goarch": go.mode.goarch,
        "goos": go.mode.goos,
        "include": ctx.attr.include_packages,
        "includeTags": ctx.attr.include_tags,
        "packages": [archive.data.importpath for archive in archives],
        "pure": bool(go.mode.pure),
        "scanModels": ctx.attr.scan_models,
    }, base = base, root_file = go.sdk.root_file, out = scanned)
    args.add_all(packages, map_each = _source_args)
    sources = _go_files([f for data in packages.to_list() for f in data.srcs])
    inputs = depset(base + sources + [go.sdk.root_file], transitive = [go.sdk.srcs])
    run(ctx, "OpenAPIScan", "Scanning swagger comments for", ctx.executable._scan, args, inputs, [scanned])
    return write_document(ctx, "scan", {}, scanned = [scanned])

_go_swagger_spec = go_rule(
    _go_swagger_spec_impl,
    doc = "Writes a Swagger 2.0 document from go-swagger comments.",
    attrs = DOCUMENT_ATTRS | {
        "exclude_packages": attr.string_list(doc = "Regular expressions for import paths not to scan."),
        "exclude_tags": attr.string_list(doc = "Leaves out the operations with one of these tags."),
        "go_extensions": attr.bool(doc = "Whether to write the `x-go-*` extensions.", default = True),
        "include_packages": attr.string_list(doc = "Regular expressions for the only import paths to scan."),
        "include_tags": attr.string_list(doc = "Keeps only the operations with one of these tags."),
        "libraries": attr.label_list(
            doc = "The Go libraries to scan, with all that they import.",
            mandatory = True,
            allow_empty = False,
            providers = [GoArchive],
        ),
        "scan_models": attr.bool(doc = "Also defines each `swagger:model` that no operation refers to."),
        "_go_context_data": attr.label(doc = "rules_go's build settings.", default = "@rules_go//:go_context_data"),
        "_scan": attr.label(doc = "The scanner.", default = "//scan:tool", executable = True, cfg = "exec"),
    },
)

def go_swagger_spec(name, out, write_back = None, **kwargs):
    """Writes a Swagger 2.0 document from go-swagger comments.

    ```starlark
    go_swagger_spec(
        name = "server_swagger",
        out = "swagger.yaml",
        libraries = [":server"],
    )
    ```

    Args:
        name: the target's name.
        out: the document's file name. `.json`, `.yaml` or `.yml` picks the syntax.
        write_back: a source file to [keep equal](docs/documents.md#writing-back) to the document. Adds `<name>_write` and
            `<name>_write_test`.
        **kwargs: the attributes of the rule above. docs/swagger.md lists them all.
    """
    document_targets(_go_swagger_spec, name, out, write_back, **kwargs)
