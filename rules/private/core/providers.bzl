"""What the rules pass to each other, whichever generator they run. None of these is public."""

GeneratedGoInfo = provider(
    doc = "The Go files that a rule generates for one package, whose go_library embeds that rule.",
    fields = {
        "compiled": "list[File]: the generated files, in the form that is compiled. Definitions come first.",
        "hidden": "list[File]: those of `compiled` that no generator reads, since a built-in one wrote them.",
        "srcs": "list[File]: the package's hand-written Go files.",
        "stub": "File or None: the stub of srcs.",
        "summary": "File or None: the summary of srcs.",
    },
)

CopiesInfo = provider(
    doc = "Where a target's outputs belong in the source tree, for writing back and for the go command's overlay.",
    fields = {
        "files": "dict[string, File]: files or one folder, with upstream's bytes, by their paths from the target's package, or from the root after //.",
        "in_use": "list[File]: the source files that the target reads or compiles, which are no stale copies.",
    },
)

GeneratorInfo = provider(
    doc = "How to run a program on stubs: a go_generator.",
    fields = {
        "data": "list[File]: its other inputs.",
        "imports": "list[Target]: the libraries that its output may import.",
        "is_ours": "bool: whether it is built in.",
        "metadata": "list[File]: JSON files with the package URL of the program's Go module.",
        "out": "string: the name of its file in a go_kube_library, or empty.",
        "path_tools": "list[Target]: the programs on its PATH.",
        "program": "Target or None: the tool, unless nothing provides one of that name.",
        "settings": "dict: the fields of tools/internal/job's Run that it declares.",
    },
)

DocumentInfo = provider(
    doc = "A generated JSON or YAML document.",
    fields = {
        "copy": "File: what is written back: `file` itself, its JSON form if the copy is JSON, or a folder with a file per CRD.",
        "dumps": "list[File]: the definitions that an openapi_spec is made from, as their libraries print them.",
        "file": "File: the document.",
    },
)

CRDsInfo = provider(
    doc = "What the CRDs of a kube_crds or a kube_crd_set are made from. //:api_diff reads it too.",
    fields = {
        "feeders": "depset[Label]: the kube_crds and sets that lead to a set.",
        "generated": "depset[struct]: for each run of controller-gen behind it, the Files of its CRDs, `part`, and of their Go `origins`.",
        "groups": "int: about how many API groups it has.",
        "is_written_back": "bool: whether it has copies, and so ships even if it feeds a set.",
        "sources": "depset[File]: the source files and folders that may hold CRDs, and so are no copies.",
        "validation": "list[File]: the outputs of its checks.",
    },
)

_REDUCED_FIELDS = {
    "dep_entries": "depset[struct]: the `entries` of what the target depends on.",
    "dep_files": "depset[File]: the `files` of what the target depends on.",
    "dep_levels": "list[depset[Target]]: libraries at most 1, 2, ... imports away. The last has them all.",
    "entries": "depset[struct]: `importpaths` and `file` of each package, the target's own first. The stub of another module's package has its `srcs` too.",
    "files": "depset[File]: the files of `entries`.",
    "own": "list[struct]: the target's own entry, if it has one.",
}

SummariesInfo = provider(doc = "The summaries of a Go package and of its dependencies.", fields = _REDUCED_FIELDS)

StubsInfo = provider(doc = "The stubs of a Go package and of its dependencies.", fields = _REDUCED_FIELDS)

GoTypesInfo = provider(
    doc = "A package whose types can be read, but which has no compiled library to import.",
    fields = {"importpath": "string: the package's import path."},
)
