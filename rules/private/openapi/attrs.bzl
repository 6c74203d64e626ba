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
        doc = "The go_kube_library of the same package, without which openapi_spec can't compile srcs.",
        providers = [GeneratedGoInfo],
    ),
    "compact": attr.bool(
        doc = "False compiles upstream's form of the definitions, however many packages there are.",
        default = True,
    ),
    "definitions": attr.bool(
        doc = "False writes model names only, and links no kube-openapi.",
        default = True,
    ),
    "deps": attr.label_list(
        doc = "The libraries that srcs import.",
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
        doc = "What replaces YEAR in the header. It is required if the header has YEAR.",
    ),
    "importpath": attr.string(
        doc = "The import path of the package that the generated files belong to.",
        mandatory = True,
    ),
    "known_violations": attr.label(
        doc = "Accepted API rule violations, in upstream's report format. Any difference fails the build.",
        allow_single_file = True,
    ),
    "markers": attr.string_list_dict(
        doc = """Marker lines to add to a package, type or field that you can't edit, such as
        `{"k8s.io/api/core/v1.Container.Name": ["+optional"]}`.""",
    ),
    "packages": attr.label_list(
        doc = "More Go libraries whose tagged types get definitions too. A go_openapi_types may stand for one.",
        providers = [[GoArchive], [GoTypesInfo]],
        aspects = [summaries],
    ),
    "references": attr.string(
        doc = "What becomes of a type that is referred to, but is not tagged in srcs or packages.",
        default = "allow",
        values = ["allow", "link", "include", "require"],
    ),
    "srcs": attr.label_list(
        doc = "The package's own files, as in its go_library. Their tagged types get definitions.",
        allow_files = True,
    ),
    "strict": attr.bool(
        doc = "Makes errors of the warnings that docs/checks.md marks as strict.",
    ),
    "warnings": attr.string_dict(
        doc = """The level of a warning, by its code or `all`: `off`, `warn` or `error`. It overrides `strict`.""",
    ),
}

# `compilers` and `library` have these names because rules_go's packages driver follows them. Under
# other names, editors wouldn't resolve the generated code's imports.
_FOR_EDITORS = {
    "compilers": attr.label_list(doc = "Internal: what generated code imports.", providers = [GoArchive]),
    "library": attr.label_list(doc = "Internal: a copy of packages."),
}

LIBRARY_ATTRS = _PUBLIC | _FOR_EDITORS | REDUCE_ATTRS | GO_CONTEXT_ATTRS | ENGINE_ATTRS | NOGO_ATTRS
