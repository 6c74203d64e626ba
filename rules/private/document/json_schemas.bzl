"""json_schemas: documents and CRDs -> OpenAPIJSONSchemas -> a folder with a file per kind."""

load(":core/actions.bzl", "DOCUMENT", "run", "step_args", "tool_attr")
load(":core/folders.bzl", "patterns_in", "workspace_path")
load(":core/providers.bzl", "CopiesInfo")
load(":core/write_back.bzl", "write_back_targets")

def _json_schemas_impl(ctx):
    out = ctx.actions.declare_directory(ctx.label.name)
    args = step_args(ctx, "schemas", {"apiVersions": ctx.attr.api_versions, "label": "//{}:{}".format(ctx.label.package, ctx.label.name)})
    args.add_all([out], format_each = "out=%s", expand_directories = False)
    args.add_all(ctx.files.srcs, format_each = "src=%s", expand_directories = False)
    run(ctx, "OpenAPIJSONSchemas", "Writing the JSON Schemas of", ctx.executable._document, args, ctx.files.srcs, [out])
    return [DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out])), CopiesInfo(files = {"//" + ctx.attr.copy: out} if ctx.attr.copy else {}, in_use = [])]

_json_schemas = rule(
    _json_schemas_impl,
    doc = "Writes a JSON Schema for each kind.",
    attrs = {
        "api_versions": attr.string_dict(
            doc = """The `apiVersion` of each kind in a document from Go types, since such a document doesn't name groups. For
            example: `{"com.example.shop.orders.v1": "orders.example.com/v1"}`. A key is a kind's name in the document, or
            that name up to its last dot. The value `""` leaves those kinds out.""",
        ),
        "copy": attr.string(doc = "Internal: the path in the workspace of the written-back folder."),
        "srcs": attr.label_list(
            doc = """CRDs and documents: files, folders, or targets such as `kube_crds`, `kube_crd_set` and `openapi_spec`. If a kind
            is in both a CRD and a document, the CRD is used.""",
            allow_empty = False,
            allow_files = True,
            mandatory = True,
        ),
        "_document": tool_attr(DOCUMENT, "The program behind OpenAPIJSONSchemas."),
    },
)

def json_schemas(name, write_back = None, **kwargs):
    """Writes one folder, with `<group>/<kind in lower case>_<version>.json` for each kind, for editors and kubeconform.

    ```starlark
    json_schemas(
        name = "schemas",
        srcs = [":crds"],
        write_back = "//schemas",
    )
    ```

    Args:
        name: the target's name.
        write_back: a folder to [keep equal](docs/plain-go.md#writing-back) to the output. One that starts with `//` is
            relative to the workspace. Several targets may share it. Adds `<name>_write` and `<name>_write_test`.
        **kwargs: the attributes of the rule above.
    """
    copy = workspace_path("write_back", write_back) if write_back else None
    _json_schemas(name = name, copy = copy, **kwargs)
    if copy:
        write_back_targets(name, patterns_in([copy], ["*/*.json"]), kwargs, holds = "schemas")
