"""api_reference: documents and CRDs -> OpenAPIReference -> one page."""

load(":core/actions.bzl", "DOCUMENT", "run", "step_args", "tool_attr")

def _api_reference_impl(ctx):
    out = ctx.outputs.out
    if out.extension not in ["html", "md"]:
        fail("out must end in .html or .md; got " + repr(out.basename))
    if ctx.attr.samples and not ctx.files.samples:
        fail("samples has no files; list manifests, or folders of those")
    args = step_args(ctx, "reference", {"title": ctx.attr.title}, out = out)
    args.add_all(ctx.files.srcs, format_each = "src=%s", expand_directories = False)
    args.add_all(ctx.files.samples, format_each = "sample=%s", expand_directories = False)
    run(ctx, "OpenAPIReference", "Writing the reference", ctx.executable._document, args, ctx.files.srcs + ctx.files.samples, [out])
    return [DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))]

api_reference = rule(
    _api_reference_impl,
    doc = "Writes an API's reference, as Markdown or as one self-contained HTML page.",
    attrs = {
        "out": attr.output(
            doc = """The page. `.html` gives one file that makes no network request. `.md` gives Markdown for GitHub, and for MDX as
            in Docusaurus.""",
            mandatory = True,
        ),
        "samples": attr.label_list(doc = "Manifests to show as [examples](docs/reference.md#examples): YAML or JSON files, or folders of those.", allow_files = True),
        "srcs": attr.label_list(
            doc = """Documents and CRDs, as [the diff](docs/review.md) reads them: files, or targets such as `openapi_spec`,
            `kube_crds` and `kube_crd_set`. If a kind is in both a CRD and a document, the CRD is used, whatever their
            order. Otherwise a type or an operation comes from the first entry that has it.""",
            allow_empty = False,
            allow_files = True,
        ),
        "title": attr.string(doc = "The page's heading.", default = "API reference"),
        "_document": tool_attr(DOCUMENT, "The program behind OpenAPIReference."),
    },
)
