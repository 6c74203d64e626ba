"""What only the OpenAPI rules know of each other. It isn't public."""

GoOpenAPIInfo = provider(
    doc = "What a go_openapi_library has beyond its GeneratedGoInfo.",
    fields = {
        "beside": "list[Target]: the package's other rules that generate Go.",
        "found_violations": "File: its first-party API rule violations, with their places.",
        "has_definitions": "bool: whether its files define GetOpenAPIDefinitions.",
        "known_violations": "File or None: the list that the violations are checked against.",
    },
)
