"""go_openapi_library with the targets that go with it."""

load(":core/source_tree.bzl", "source_tree_attrs")
load(":core/write_back.bzl", "write_back_targets")
load(":openapi/accept.bzl", "openapi_accept")
load(":openapi/attrs.bzl", "DEFINITIONS_FILE", "MODEL_NAMES_FILE", "RUNTIME")
load(":openapi/engines.bzl", "engine_attrs")
load(":openapi/library.bzl", _go_openapi_library = "go_openapi_library")

def go_openapi_library(name, write_back = False, header_year = None, tools = {}, **kwargs):
    """Generates a package's OpenAPI definitions and model names, for its go_library to embed.

    ```starlark
    go_openapi_library(
        name = "orders_openapi",
        srcs = ["doc.go", "types.go"],
        importpath = "example.com/shop/api/orders/v1",
        deps = ["@io_k8s_apimachinery//pkg/apis/meta/v1:meta"],
    )
    ```

    Args:
        name: the target's name.
        write_back: `True` adds `<name>_write` and `<name>_write_test`, which [keep copies in the source
            tree](docs/plain-go.md#writing-back).
        header_year: what replaces `YEAR` in the header, as a string or a number. A header that has `YEAR` needs it.
        tools: `{"openapi-gen": <label>}` names the program for [the upstream engine](docs/versions.md#the-upstream-engine),
            if that doesn't come from `go.mod`.
        **kwargs: the attributes of the rule in attrs.bzl. docs/rules.md lists them all.
    """
    _go_openapi_library(
        name = name,
        header_year = str(header_year) if type(header_year) == "int" else header_year,
        compilers = [] if kwargs.get("definitions") == False else RUNTIME,
        library = kwargs.get("packages"),
        **(kwargs | engine_attrs(name, tools, kwargs))
    )
    if kwargs.get("known_violations"):
        openapi_accept(name = name + "_accept", **source_tree_attrs(name, kwargs))
    if write_back:
        write_back_targets(name, [kwargs.get("filename", DEFINITIONS_FILE), MODEL_NAMES_FILE], kwargs)
