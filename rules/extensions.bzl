"""The module extension that says where tools come from, for every rule. docs/generators.md shows its use."""

load("//rules/private/server:modules.bzl", "server_modules")

# A finalizer is a macro that runs at the end of its BUILD file. Bazel 7 has none, and refuses `macro` and `configurable`.
_FINALIZER = "def finalizer(implementation, string_docs):\n    return {}\n"
_MACRO = "macro(implementation = implementation, attrs = {k: attr.string(doc = doc, configurable = False) for k, doc in string_docs.items()}, finalizer = True)"

def _tool_labels_impl(ctx):
    ctx.file("BUILD.bazel", 'exports_files(["finalizer.bzl", "tools.bzl"])\n')
    ctx.file("finalizer.bzl", _FINALIZER.format("implementation" if native.bazel_version.startswith("7.") else _MACRO))
    ctx.file("tools.bzl", "TOOLS = {{name: Label(label) for name, label in {}.items()}}\n".format(repr(ctx.attr.labels)))

_tool_labels = repository_rule(_tool_labels_impl, attrs = {"labels": attr.string_dict(doc = "Canonical labels, by tool name.")})

def _tools_impl(ctx):
    labels = {}

    # As with go.mod's tool lines, a dependency has no say.
    for tag in [tag for module in ctx.modules if module.is_root for tag in module.tags.set]:
        if tag.name in labels:
            fail("MODULE.bazel sets the tool {} twice\n  remove one of them".format(tag.name))
        labels[tag.name] = str(tag.label)
    _tool_labels(name = "generator_tools", labels = labels)
    server_modules(name = "server_modules", labels = labels)
    return ctx.extension_metadata(reproducible = True)

tools = module_extension(
    _tools_impl,
    doc = "Names the programs of tools that don't come from the `tool` lines of go.mod.",
    tag_classes = {
        "set": tag_class(
            doc = "Makes every generator whose `tool` has a name run another program.",
            attrs = {
                "label": attr.label(doc = "A binary target, or a program's file.", mandatory = True),
                "name": attr.string(doc = "The tool's name, such as controller-gen.", mandatory = True),
            },
        ),
    },
)
