"""What the rules pass to each other. Neither provider is public."""

GoOpenAPIInfo = provider(
    doc = "What a go_openapi_library made.",
    fields = {
        "compiled": "list[File]: the generated Go files, in the form that is compiled.",
        "definitions": "File or None: the file with GetOpenAPIDefinitions.",
        "found_violations": "File: its first-party API rule violations, with their places.",
        "known_violations": "File or None: the list that the violations are checked against.",
        "srcs": "list[File]: the package's own Go files.",
        "summary": "File or None: the summary of srcs.",
    },
)

SummariesInfo = provider(
    doc = "The summaries of a Go target and of its dependencies.",
    fields = {
        "dep_entries": "depset[struct]: the `entries` of what the target depends on.",
        "dep_files": "depset[File]: the `files` of what the target depends on.",
        "dep_levels": "list[depset[Target]]: libraries at most 1, 2, ... imports away. The last has them all.",
        "entries": "depset[struct]: `importpaths` and `file` of each summary, the target's own first.",
        "files": "depset[File]: the files of `entries`.",
    },
)
