"""The attributes of go_openapi_library."""

load("@rules_go//go:def.bzl", "GoArchive")
load(":core/nogo.bzl", "NOGO_ATTRS")
load(":core/providers.bzl", "GeneratedGoInfo", "GoTypesInfo")
load(":core/reduce.bzl", "GO_CONTEXT_ATTRS", "REDUCE_ATTRS", "summaries")
load(":openapi/engines.bzl", "ENGINE_ATTRS")

DEFINITIONS_FILE = "zz_generated.openapi.go"
MODEL_NAMES_FILE = "zz_generated.model_name.go"

# What generated code imports. Users can point each flag at a copy of their own.
RUNTIME = [Label("//rules:kube_openapi_common"), Label("//rules:kube_openapi_spec"), Label("//rules:utils_ptr")]

_PUBLIC = {
    "beside": attr.label_list(
        doc = "The `go_kube_library` of the same package. `openapi_spec` needs it to compile `srcs`.",
        providers = [GeneratedGoInfo],
    ),
    "compact": attr.bool(
        doc = "`False` compiles the definitions file itself, and never [its compact form](docs/rules.md#what-is-compiled).",
        default = True,
    ),
    "definitions": attr.bool(
        doc = "`False` writes only [model names](docs/model-names.md), so the package links no kube-openapi.",
        default = True,
    ),
    "deps": attr.label_list(
        doc = "The libraries that `srcs` import. Don't list what only generated code imports.",
        providers = [GoArchive],
        aspects = [summaries],
    ),
    "filename": attr.string(
        doc = "The name of the definitions file.",
        default = DEFINITIONS_FILE,
    ),
    "header": attr.label(
        doc = "A file of Go comments, such as a licence, to put at the top of each generated file.",
        allow_single_file = True,
    ),
    "header_year": attr.string(
        doc = "Internal: the macro's header_year, as a string.",
    ),
    "importpath": attr.string(
        doc = "The import path of the package that the generated files belong to.",
        mandatory = True,
    ),
    "known_violations": attr.label(
        doc = """The file that lists the accepted [API rule violations](docs/checks.md#api-rule-violations), in upstream's
        format. Any difference fails the build. Adds `<name>_accept`, which rewrites the file.""",
        allow_single_file = True,
    ),
    "markers": attr.string_list_dict(
        doc = """[Marker lines](docs/layouts.md#markers) to add to a package, type or field that you can't edit, such as
        `{"k8s.io/api/core/v1.Container.Name": ["+optional"]}`.""",
    ),
    "packages": attr.label_list(
        doc = """More Go libraries whose tagged types get definitions: first-party, vendored or external. Each must have a tag,
        or an enum that is used. A `go_openapi_types` may stand for one.""",
        providers = [[GoArchive], [GoTypesInfo]],
        aspects = [summaries],
    ),
    "references": attr.string(
        doc = """[What becomes of a type](docs/layouts.md#references) that a field refers to, but that isn't tagged in `srcs` or
        `packages`: `"allow"`, `"link"`, `"include"` or `"require"`.""",
        default = "allow",
        values = ["allow", "link", "include", "require"],
    ),
    "srcs": attr.label_list(
        doc = """The package's own files, as in its `go_library`. Their tagged types get definitions, under the target platform's
        build constraints.""",
        allow_files = True,
    ),
    "strict": attr.bool(
        doc = "Makes errors of the [warnings](docs/checks.md#warnings) that are marked strict.",
    ),
    "warnings": attr.string_dict(
        doc = """The [level](docs/checks.md#levels) of a warning, by its code or `all`: `off`, `warn` or `error`. A code's own
        level overrides `strict`.""",
    ),
}

# `compilers` and `library` have these names because rules_go's packages driver follows them. Under
# other names, editors wouldn't resolve the generated code's imports.
_FOR_EDITORS = {
    "compilers": attr.label_list(doc = "Internal: what generated code imports.", providers = [GoArchive]),
    "library": attr.label_list(doc = "Internal: a copy of packages."),
}

LIBRARY_ATTRS = _PUBLIC | _FOR_EDITORS | REDUCE_ATTRS | GO_CONTEXT_ATTRS | ENGINE_ATTRS | NOGO_ATTRS
