"""Summarises each Go package once per configuration, for all the targets that use it."""

load("@rules_go//go:def.bzl", "GoArchive", "GoInfo", "go_context", "go_rule")
load(":core/actions.bzl", "is_first_party", "run", "step_args", "tool_attr")
load(":core/providers.bzl", "GeneratedGoInfo", "SummariesInfo")

# Generated code may import a package this many imports away.
MAX_IMPORT_DISTANCE = 5

_GO_TOOLCHAIN = Label("@rules_go//go:toolchain")

SUMMARIZE_ATTRS = {"_summarize": tool_attr("//tools/actions/summarize:tool", "The program that summarises.")}

def _platform(ctx, mode):
    return {
        "amd64": mode.amd64 or "",
        "arm": mode.arm or "",
        "experiments": ctx.toolchains[_GO_TOOLCHAIN].sdk.experiments,
        "goarch": mode.goarch,
        "goos": mode.goos,
        "pure": bool(mode.pure),
        "tags": mode.tags,
    }

def go_files(files):
    return [f for f in files if f.extension == "go" or f.is_directory]

def summarize(ctx, srcs, mode, suffix):
    """Declares the summary of one package, under the target's build constraints.

    Args:
        ctx: a context with SUMMARIZE_ATTRS and Go's toolchain.
        srcs: the package's Go files.
        mode: rules_go's build mode.
        suffix: ends the output's name.

    Returns:
        The summary File.
    """
    out = ctx.actions.declare_file(ctx.label.name + suffix)
    args = step_args(ctx, "package", _platform(ctx, mode) | {"firstParty": is_first_party(ctx.label)}, src = srcs, out = out)
    run(ctx, "OpenAPISummary", "Summarising Go types of", ctx.executable._summarize, args, srcs, [out])
    return out

def merge(deps, embeds = [], own = []):
    """Returns the SummariesInfo of a target.

    Args:
        deps: the libraries that it imports.
        embeds: the targets whose imports it takes over.
        own: its own entry, if it has one.

    Returns:
        A SummariesInfo.
    """
    imported = [t[SummariesInfo] for t in deps if SummariesInfo in t]
    libraries = [t for t in deps if SummariesInfo in t and GoArchive in t]
    embedded = [t[SummariesInfo] for t in embeds if SummariesInfo in t]
    entries = depset(transitive = [i.entries for i in imported] + [i.dep_entries for i in embedded], order = "preorder")
    files = depset(transitive = [i.files for i in imported] + [i.dep_files for i in embedded])
    levels = []
    for level in range(MAX_IMPORT_DISTANCE + 1):
        below = [i.dep_levels[level if level == MAX_IMPORT_DISTANCE else level - 1] for i in imported if level]
        levels.append(depset(libraries, transitive = below + [i.dep_levels[level] for i in embedded], order = "preorder"))
    return SummariesInfo(
        dep_entries = entries,
        dep_files = files,
        dep_levels = levels,
        entries = depset(own, transitive = [entries], order = "preorder"),
        files = depset([entry.file for entry in own], transitive = [files]),
    )

def _own_summary(ctx, info, embeds):
    ours = [t[GeneratedGoInfo] for t in embeds if GeneratedGoInfo in t]

    # Generated files hold nothing for a summary, and waiting for them would serialise the build.
    generated = [f for o in ours for f in o.compiled]
    srcs = [f for f in go_files(info.srcs) if f not in generated]
    for o in ours:
        if o.summary and sorted([f.path for f in o.srcs]) == sorted([f.path for f in srcs]):
            return o.summary
    return summarize(ctx, srcs, info.mode, ".openapi_summary")

def _summaries_impl(target, ctx):
    attrs = ctx.rule.attr
    embeds = getattr(attrs, "embed", [])
    if SummariesInfo in target:
        return []
    if GeneratedGoInfo in target:
        return [merge(attrs.deps)]
    own = []
    if GoArchive in target and GoInfo in target:
        info = target[GoInfo]
        own = [struct(importpaths = (info.importpath,) + info.importpath_aliases, file = _own_summary(ctx, info, embeds))]

    # A go_proto_library gets its runtime imports from its compilers.
    return [merge(getattr(attrs, "deps", []), embeds + getattr(attrs, "compilers", []), own)]

summaries = aspect(
    implementation = _summaries_impl,
    attr_aspects = ["compilers", "deps", "embed"],
    attrs = SUMMARIZE_ATTRS,
    toolchains = [_GO_TOOLCHAIN],
)

def _stdlib_summary_impl(ctx):
    go = go_context(ctx, maybe_needs_cc_toolchain = False)
    out = ctx.actions.declare_file(ctx.label.name + ".zip")
    args = step_args(ctx, "stdlib", _platform(ctx, go.mode), root_file = go.sdk.root_file, out = out)
    inputs = [go.sdk.root_file] + [f for f in go_files(go.sdk.srcs.to_list()) if not f.basename.endswith("_test.go")]
    run(ctx, "OpenAPIStdlib", "Summarising the standard library for", ctx.executable._summarize, args, inputs, [out])
    return [DefaultInfo(files = depset([out]))]

GO_CONTEXT_ATTRS = {"_go_context_data": attr.label(doc = "rules_go's build settings.", default = "@rules_go//:go_context_data")}

stdlib_summary = go_rule(
    _stdlib_summary_impl,
    doc = "The summaries of the whole standard library, in one file.",
    attrs = SUMMARIZE_ATTRS | GO_CONTEXT_ATTRS,
)
