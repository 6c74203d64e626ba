"""The srcs of a kube_crd_set. They are a target of their own, so that the set can depend on them without their validations."""

load(":core/providers.bzl", "CRDsInfo", "DocumentInfo")
load(":crds/feeders.bzl", "fed_by", "feeders")

SourcesInfo = provider(
    doc = "What a set reads.",
    fields = {
        "fed": "struct: what fed_by returned.",
        "files": "dict[Label, list[File]]: the files and folders of each entry of srcs.",
    },
)

def _sources_impl(ctx):
    files = {src.label: [src[DocumentInfo].copy] if CRDsInfo in src else src[DefaultInfo].files.to_list() for src in ctx.attr.srcs}
    return [SourcesInfo(fed = fed_by(ctx.attr.srcs), files = files)]

crd_sources = rule(
    _sources_impl,
    doc = "Gathers the srcs of a set.",
    attrs = {"srcs": attr.label_list(doc = "kube_crds targets, other sets, and YAML files or folders.", allow_empty = False, allow_files = True, aspects = [feeders], mandatory = True)},
)
