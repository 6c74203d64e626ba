"""The target that rewrites a list of known API rule violations."""

load(":core/source_tree.bzl", "SOURCE_TREE_ATTRS", "launch")
load(":openapi/providers.bzl", "GoOpenAPIInfo")

def _accept_impl(ctx):
    info = ctx.attr._target[GoOpenAPIInfo]
    if not info.known_violations.is_source or info.known_violations.owner.workspace_name:
        fail("known_violations must be a source file of the main repository, so that it can be rewritten")
    return launch(ctx, "accept", {info.known_violations.short_path: info.found_violations})

openapi_accept = rule(_accept_impl, doc = "Rewrites a list of known violations.", attrs = SOURCE_TREE_ATTRS, executable = True)
