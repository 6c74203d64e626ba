"""The rule behind openapi_spec: compiled libraries -> OpenAPIDump -> OpenAPIDocument."""

load("@rules_go//go:def.bzl", "GoArchive")
load(":core/actions.bzl", "declare", "run")
load(":core/providers.bzl", "DocumentInfo")
load(":document/document.bzl", "DOCUMENT_ATTRS", "write_document")

def _machine(program):
    mode = program[GoArchive].source.mode
    return mode.goos, mode.goarch, mode.amd64, mode.arm

def _native_programs(program_labels):
    return [Label(label) for label in program_labels]

def _openapi_spec_impl(ctx):
    if ctx.attr.rename and ctx.attr.names != "canonical":
        fail("rename takes the place of names; set only one of them")
    dumps = []
    for i, (tool, own) in enumerate(zip(ctx.attr.programs, ctx.attr._native_programs)):
        # Run the target platform's program if this machine can: its packages are already compiled for the
        # user's binaries. Only the chosen program is built.
        program = own if _machine(own) == _machine(tool) else tool
        dump = declare(ctx, "definitions_{}.json".format(i))
        run(ctx, "OpenAPIDump", "Running the definitions of", program[DefaultInfo].files_to_run, ctx.actions.args().add(dump), [], [dump])
        dumps.append(dump)
    apimachinery = [dumps.pop()] if ctx.attr.paths else []
    return write_document(ctx, "definitions", {
        "allowDangling": ctx.attr.dangling == "allow",
        "libraries": ctx.attr.library_names,
        "openapi": ctx.attr.openapi,
        "paths": ctx.attr.paths,
        "rename": ctx.attr.rename.items(),
        "shortNames": ctx.attr.names == "short",
        "title": ctx.attr.title,
        "upstreamStyle": ctx.attr.style == "kube-openapi",
        "version": ctx.attr.version,
    }, apimachinery = apimachinery, crds = [target[DocumentInfo].file for target in ctx.attr.crds], dump = dumps)

openapi_spec = rule(
    _openapi_spec_impl,
    doc = "Writes a Swagger 2.0 or OpenAPI 3.0 document from compiled definitions.",
    attrs = DOCUMENT_ATTRS | {
        "crds": attr.label_list(doc = "`kube_crds` and `kube_crd_set` targets. Each served version of each kind [gets a definition](docs/documents.md#from-crds).", providers = [DocumentInfo]),
        "dangling": attr.string(
            doc = """`"fail"` stops the build at a reference to something undefined, and `"allow"` accepts it.""",
            default = "fail",
            values = ["fail", "allow"],
        ),
        "library_names": attr.string_list(doc = "Internal: the libraries, for messages."),
        "names": attr.string(
            doc = """How definitions are [named](docs/documents.md#names). `"canonical"` gives model names and dotted Go paths.
            `"short"` gives type names, qualified where they collide.""",
            default = "canonical",
            values = ["canonical", "short"],
        ),
        "openapi": attr.string(doc = """The format: `"2.0"` for Swagger, or `"3.0"` for OpenAPI.""", default = "2.0", values = ["2.0", "3.0"]),
        "paths": attr.bool(
            doc = """Adds [the operations](docs/documents.md#a-client-from-crds) that an API server publishes for `crds`, with the
            list kinds and apimachinery's types that those need.""",
        ),
        "program_labels": attr.string_list(doc = "Internal: the canonical labels of programs."),
        "programs": attr.label_list(doc = "Internal: for each library, the program that prints it. With paths, the last one prints apimachinery's types.", cfg = "exec"),
        "rename": attr.string_dict(doc = "Substring replacements, applied in order to each definition's key. Use it in place of `names`."),
        "style": attr.string(
            doc = """`"sorted"` sorts the keys. `"kube-openapi"` keeps [all of upstream's defaults and, in JSON, its order of
            keys](docs/documents.md#an-existing-swaggerjson).""",
            default = "sorted",
            values = ["sorted", "kube-openapi"],
        ),
        "title": attr.string(doc = "The title in the info block. Without it, the title is the base's, or else `API`."),
        "version": attr.string(doc = "The version in the info block. Without it, the version is the base's, or else `unversioned`."),

        # This attribute is implicit so that Bazel skips the libraries' validations, as it does for `programs`.
        "_native_programs": attr.label_list(doc = "The same programs, for the target platform.", default = _native_programs),
    },
)
