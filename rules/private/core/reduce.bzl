"""Reduces each Go package once per configuration, to a summary or a stub, for all the targets that use it."""

load("@rules_go//go:def.bzl", "GoArchive", "GoInfo", "go_context", "go_rule")
load(":core/actions.bzl", "BUILDER", "is_first_party", "run", "step_args", "tool_attr")
load(":core/engine.bzl", "EngineInfo")
load(":core/providers.bzl", "GeneratedGoInfo", "StubsInfo", "SummariesInfo")

# Which packages generated code imports is known only once it exists, so it is compiled against all
# that are this many imports away. In most repositories that is nearly every dependency.
MAX_IMPORT_DISTANCE = 5

# The two forms that a package is reduced to. `name` is also the builder's step, and the field of GeneratedGoInfo that holds the file.
SUMMARY = struct(name = "summary", provider = SummariesInfo, mnemonic = "OpenAPISummary", stdlib_mnemonic = "OpenAPIStdlib")
STUB = struct(name = "stub", provider = StubsInfo, mnemonic = "KubeStub", stdlib_mnemonic = "KubeStdlib")

REDUCE_ATTRS = {
    "_engine": attr.label(doc = "The flag that says what writes definitions.", default = "//rules:engine"),
    "_builder": tool_attr(BUILDER, "The program behind most actions."),
}
GO_CONTEXT_ATTRS = {"_go_context_data": attr.label(doc = "rules_go's build settings.", default = "@rules_go//:go_context_data")}

_GO_TOOLCHAIN = Label("@rules_go//go:toolchain")

def platform(ctx, mode):
    """Returns the settings that decide which of a package's files are built."""
    return {
        "amd64": mode.amd64 or "",
        "arm": mode.arm or "",
        "experiments": ctx.toolchains[_GO_TOOLCHAIN].sdk.experiments,
        "goarch": mode.goarch,
        "goos": mode.goos,
        "pure": bool(mode.pure),
        "tags": mode.tags,
    }

def is_upstream_engine(ctx):
    return ctx.attr._engine[EngineInfo].upstream

# Under engine=upstream, the summary files hold stubs: the user's openapi-gen reads those, and a flag can't change an attribute's aspect.
def _content(ctx, form):
    return STUB if is_upstream_engine(ctx) else form

def go_files(files):
    return [f for f in files if f.extension == "go" or f.is_directory]

def reduce(ctx, form, srcs, mode, separator = "_/"):
    """Declares the summary or stub of one package, under the target's build constraints.

    Args:
        ctx: a context with REDUCE_ATTRS and Go's toolchain.
        form: SUMMARY or STUB.
        srcs: the package's Go files.
        mode: rules_go's build mode.
        separator: joins the target's name and the form's name into the output's path.

    Returns:
        The File.
    """
    out = ctx.actions.declare_file(ctx.label.name + separator + form.name)
    form = _content(ctx, form)
    args = step_args(ctx, form.name, platform(ctx, mode) | {"firstParty": is_first_party(ctx.label)}, src = srcs, out = out)
    run(ctx, form.mnemonic, "Writing the {} of".format(form.name), ctx.executable._builder, args, srcs, [out])
    return out

def merge(form, deps, embeds = [], own = []):
    """Returns a target's SummariesInfo or StubsInfo.

    Args:
        form: SUMMARY or STUB.
        deps: the libraries that it imports.
        embeds: the targets whose imports it takes over.
        own: its own entry, if it has one.

    Returns:
        The form's provider.
    """
    imported = [t[form.provider] for t in deps if form.provider in t]
    libraries = [t for t in deps if form.provider in t and GoArchive in t]
    embedded = [t[form.provider] for t in embeds if form.provider in t]
    entries = depset(transitive = [i.entries for i in imported] + [i.dep_entries for i in embedded], order = "preorder")
    files = depset(transitive = [i.files for i in imported] + [i.dep_files for i in embedded])
    levels = []
    for level in range(MAX_IMPORT_DISTANCE + 1):
        below = [i.dep_levels[level if level == MAX_IMPORT_DISTANCE else level - 1] for i in imported if level]
        levels.append(depset(libraries, transitive = below + [i.dep_levels[level] for i in embedded], order = "preorder"))
    return form.provider(
        dep_entries = entries,
        dep_files = files,
        dep_levels = levels,
        entries = depset(own, transitive = [entries], order = "preorder"),
        files = depset([entry.file for entry in own], transitive = [files]),
        own = own,
    )

def _own_entry(ctx, form, info, embeds):
    ours = [t[GeneratedGoInfo] for t in embeds if GeneratedGoInfo in t]

    # Upstream's tools skip each other's files, and waiting for those would serialise the build. The files of a user's own
    # generator stay, since a method such as MarshalText changes a schema.
    hidden = [f for o in ours for f in o.hidden]
    srcs = [f for f in go_files(info.srcs) if f not in hidden]
    ready = [getattr(o, form.name) for o in ours if getattr(o, form.name) and sorted([f.path for f in o.srcs]) == sorted([f.path for f in srcs])]
    return struct(
        file = ready[0] if ready else reduce(ctx, form, srcs, info.mode, ".openapi_"),
        importpaths = (info.importpath,) + info.importpath_aliases,
        srcs = tuple(srcs) if form == STUB and not is_first_party(ctx.label) else (),
    )

def _visit(form, target, ctx):
    attrs = ctx.rule.attr
    embeds = getattr(attrs, "embed", [])
    if form.provider in target:
        return []
    if GeneratedGoInfo in target:
        # The stubs include the peers': another package's generator may take this package as an input, and then loads them too.
        return [merge(form, attrs.deps + (getattr(attrs, "peers", []) if form == STUB else []))]
    own = []
    if GoArchive in target:
        info = target[GoInfo] if GoInfo in target else target[GoArchive].source  # as in a go_binary
        own = [_own_entry(ctx, form, info, embeds)]

    # A go_proto_library gets its runtime imports from its compilers.
    return [merge(form, getattr(attrs, "deps", []), embeds + getattr(attrs, "compilers", []), own)]

def _summaries_impl(target, ctx):
    return _visit(SUMMARY, target, ctx)

def _stubs_impl(target, ctx):
    return _visit(STUB, target, ctx)

# Each form has an aspect of its own, so that a workspace pays only for the one that its rules use.
summaries = aspect(_summaries_impl, attr_aspects = ["compilers", "deps", "embed"], attrs = REDUCE_ATTRS, toolchains = [_GO_TOOLCHAIN])
stubs = aspect(_stubs_impl, attr_aspects = ["compilers", "deps", "embed", "peers"], attrs = REDUCE_ATTRS, toolchains = [_GO_TOOLCHAIN])

def _reduced_stdlib_impl(ctx):
    form = _content(ctx, STUB if ctx.attr.stubs else SUMMARY)
    go = go_context(ctx, maybe_needs_cc_toolchain = False)
    out = ctx.actions.declare_file(ctx.label.name + ".zip")
    args = step_args(ctx, form.name + "_stdlib", platform(ctx, go.mode), root_file = go.sdk.root_file, out = out)
    inputs = [go.sdk.root_file] + [f for f in go_files(go.sdk.srcs.to_list()) if not f.basename.endswith("_test.go")]
    run(ctx, form.stdlib_mnemonic, "Reducing the standard library for", ctx.executable._builder, args, inputs, [out])
    return [DefaultInfo(files = depset([out]))]

reduced_stdlib = go_rule(
    _reduced_stdlib_impl,
    doc = "The summaries or stubs of the whole standard library, in one file.",
    attrs = REDUCE_ATTRS | GO_CONTEXT_ATTRS | {"stubs": attr.bool(doc = "Whether it has stubs.")},
)
