"""openapi_spec with the targets that go with it."""

load(":document/document.bzl", "document_targets")
load(":document/dump.bzl", "dump_program")
load(":document/spec.bzl", _openapi_spec = "openapi_spec")

def openapi_spec(name, libraries = [], out = "", write_back = None, compile_alone = False, **kwargs):
    """Writes a Swagger 2.0 or OpenAPI 3.0 document from compiled definitions.

    ```starlark
    openapi_spec(
        name = "spec",
        out = "openapi.yaml",
        libraries = ["//pkg/openapi:openapi_openapi"],
        openapi = "3.0",
        title = "Shop",
        version = "v1",
    )
    ```

    Args:
        name: the target's name.
        libraries: `go_openapi_library` targets, or Go libraries that export `GetOpenAPIDefinitions`. It must be a plain
            list, without `select`, and is required unless there are `crds`.
        out: the document's file name, which is required. `.json`, `.yaml` or `.yml` picks the syntax.
        write_back: a source file to [keep equal](docs/documents.md#writing-back) to the document. Adds `<name>_write` and
            `<name>_write_test`.
        compile_alone: `True` compiles each library's definitions file [without its package](docs/documents.md#a-package-with-many-dependencies).
        **kwargs: the attributes of the rule in spec.bzl. docs/rules.md lists them all.
    """
    if type(libraries) != "list" or not (libraries or kwargs.get("crds")):
        fail("libraries must be a plain list with at least one label, unless there are crds")
    programs = ["{}_dump_{}".format(name, i) for i in range(len(libraries))]
    for program, library in zip(programs, libraries):
        dump_program(program, library, kwargs, compile_alone)
    if kwargs.get("paths"):
        if type(kwargs["paths"]) == "select" or not kwargs.get("crds"):
            fail("paths = True gives the paths of crds, so it needs those, and can't be a select")
        programs.append(Label("//rules/private/apimachinery:dump"))
    document_targets(
        _openapi_spec,
        name,
        out,
        write_back,
        library_names = [str(label) for label in libraries],
        program_labels = [str(native.package_relative_label(program)) for program in programs],
        programs = programs,
        **kwargs
    )
