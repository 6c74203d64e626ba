"""The output, base and write-back handling that openapi_spec and go_swagger_spec share."""

load(":core/actions.bzl", "DOCUMENT", "declare", "run", "step_args", "tool_attr")
load(":core/providers.bzl", "DocumentInfo")
load(":core/write_back.bzl", "write_back_targets")

DOCUMENT_ATTRS = {
    "base": attr.label(
        doc = "A hand-written JSON or YAML document to [merge into](docs/documents.md#merging), with paths, security and the like.",
        allow_single_file = [".json", ".yaml", ".yml"],
    ),
    "json_copy": attr.bool(
        doc = "Internal: the document is YAML, but its written-back copy is JSON.",
    ),
    "out": attr.output(
        doc = "Internal: the macro's out.",
    ),
    "unlabelled_out": attr.string(
        doc = "Internal: replaces out when its label belongs to the written-back copy.",
    ),
    "_document": tool_attr(DOCUMENT, "The program that assembles documents."),
}

def write_document(ctx, step, settings, **inputs):
    """Declares the action that writes the document.

    Args:
        ctx: a context with DOCUMENT_ATTRS.
        step: the step of tools/actions/document.
        settings: that step's settings.
        **inputs: that step's lists of Files, by role.

    Returns:
        The rule's providers.
    """
    out = ctx.outputs.out or declare(ctx, ctx.attr.unlabelled_out)
    outs = [out, declare(ctx, "copy.json")] if ctx.attr.json_copy else [out]
    args = step_args(ctx, step, settings, base = ctx.file.base, out = outs, **inputs)
    files = ctx.files.base + [f for role in inputs.values() for f in role]
    run(ctx, "OpenAPIDocument", "Writing the document of", ctx.executable._document, args, files, outs)
    return [DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out])), DocumentInfo(copy = outs[-1], dumps = inputs.get("dump", []), file = out)]

def document_targets(document_rule, name, out, write_back, **kwargs):
    """Declares a document and, if asked, the targets that keep a copy of it.

    Args:
        document_rule: a rule with DOCUMENT_ATTRS.
        name: the target's name.
        out: the document's file name.
        write_back: the path of the copy in this package, or None.
        **kwargs: the rule's other attributes.
    """
    if out.rpartition(".")[2] not in ["json", "yaml", "yml"]:
        fail("out must end in .json, .yaml or .yml; got " + repr(out))
    if write_back:
        if type(write_back) != "string":
            fail("write_back must be the name of a source file, such as " + repr(out))
        write_back = write_back.removeprefix(":")
        if kwargs.get("base") and native.package_relative_label(kwargs["base"]) == native.package_relative_label(write_back):
            fail("write_back would overwrite the hand-written base; give the copy another name")
        write_back_targets(name, [write_back], kwargs, copy_name = write_back)

        # JSON is valid YAML, but not the reverse.
        kwargs["json_copy"] = write_back.endswith(".json") and not out.endswith(".json")
    document_rule(name = name, **(kwargs | {"unlabelled_out" if out == write_back else "out": out}))
