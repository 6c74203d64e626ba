"""Finds what feeds a kube_crd_set, also through a filegroup, a genrule or a rule for kustomize."""

load(":core/providers.bzl", "CRDsInfo")

# The aspect follows only these attributes, since following all would visit every Go library. Of a target in any other
# attribute, it sees only the files.
_ATTRS = ["data", "deps", "file", "files", "manifests", "src", "srcs", "template"]

_FedInfo = provider(
    doc = "What a target is made from.",
    fields = {
        "feeders": "depset[Label]: as in CRDsInfo, with the target itself if it has that.",
        "generated": "depset[struct]: as in CRDsInfo.",
        "groups": "int: as in CRDsInfo.",
        "sources": "depset[File]: as in CRDsInfo.",
    },
)

def may_hold_crds(file):
    """Reports whether a File is YAML or JSON in the source tree. One without an extension may be a folder."""
    return file.is_source and (file.is_directory or file.extension in ["", "json", "yaml", "yml"])

def fed_by(targets):
    """Returns the `feeders`, `generated`, `groups` and `sources` of some Targets, which have the aspect."""
    infos = [t[_FedInfo] for t in targets if _FedInfo in t]
    files = [f for t in targets if _FedInfo not in t for f in t[DefaultInfo].files.to_list() if may_hold_crds(f)]
    return _FedInfo(
        feeders = depset(transitive = [info.feeders for info in infos]),
        generated = depset(transitive = [info.generated for info in infos]),
        groups = _sum([len(files)] + [info.groups for info in infos]),
        sources = depset(files, transitive = [info.sources for info in infos]),
    )

def _sum(numbers):
    total = 0
    for number in numbers:
        total += number

    # A target is counted once for each path that leads to it, so without a limit the sum could grow exponentially.
    return min(total, 256)

def _feeders_impl(target, ctx):
    if CRDsInfo in target:
        own = target[CRDsInfo]
        return [_FedInfo(feeders = depset([target.label], transitive = [own.feeders]), generated = own.generated, groups = own.groups, sources = own.sources)]
    values = [getattr(ctx.rule.attr, name) for name in dir(ctx.rule.attr) if not name.startswith("_")]
    return [fed_by([t for value in values for t in (value if type(value) in ["dict", "list"] else [value]) if type(t) == "Target"])]

feeders = aspect(_feeders_impl, attr_aspects = _ATTRS, apply_to_generating_rules = True)
