"""kube_crds, kube_rbac and kube_webhooks: controller-gen's YAML."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule")
load(":core/actions.bzl", "declare", "step_args")
load(":core/helpers.bzl", "common_attrs")
load(":core/providers.bzl", "DocumentInfo", "StubsInfo")
load(":core/reduce.bzl", "STUB", "merge", "stubs")
load(":core/write_back.bzl", "write_back_targets")
load(":kube/jobs.bzl", "JOB_ATTRS", "check_jobs", "importpaths", "run_jobs")
load(":kube/tools.bzl", "find_tools")

_ModuleInfo = provider(doc = "What is known of a tool's Go module.", fields = {"metadata": "list[File]: JSON files with its package URL."})

def _module_impl(_target, ctx):
    # go_deps gives each module a metadata target, which has controller-gen's version. Bazel 7 calls the attribute applicable_licenses.
    targets = [t for name in ["applicable_licenses", "package_metadata"] for t in getattr(ctx.rule.attr, name, [])]
    return [_ModuleInfo(metadata = [f for t in targets for f in t[DefaultInfo].files.to_list() if f.basename.endswith(".package-metadata.json")])]

_module = aspect(_module_impl)

def _manifests_impl(ctx):
    go = go_context(ctx, maybe_needs_cc_toolchain = False)
    packages = importpaths(ctx.attr.packages)
    is_crd = ctx.attr.generator == "crd"

    # CRDs get one job per parent folder, which usually means per group. If a group spans folders, KubeStage
    # merges their jobs and leaves the spare ones empty.
    count = len({path.rpartition("/")[0]: None for path in packages}) if is_crd else 1
    settings = {"generator": ctx.attr.generator, "jobs": count, "options": ctx.attr.options, "packages": packages}

    # RBAC and webhooks come from comments alone, so they wait for no dependency.
    own = [entry for p in ctx.attr.packages for entry in p[StubsInfo].own]
    needed = merge(STUB, ctx.attr.packages) if is_crd else merge(STUB, [], own = own)
    jobs = run_jobs(ctx, go, "manifests", settings, needed, ctx.attr.programs * count, stdlib = is_crd, header = ctx.file.header)

    # A written-back copy may have the name of the default output.
    out = declare(ctx, ctx.label.name + ".yaml") if ctx.attr.unlabelled else ctx.actions.declare_file(ctx.label.name + ".yaml")
    folder = ctx.actions.declare_directory(ctx.label.name + "_/folder") if is_crd else None
    metadata = ctx.attr.programs[0][_ModuleInfo].metadata if _ModuleInfo in ctx.attr.programs[0] else []
    args = step_args(ctx, "manifests", settings | {"version": ctx.attr.tool_version, "warnings": ctx.attr.warnings}, metadata = metadata, out = out)
    args.add_all([folder] if folder else [], format_each = "folder=%s", expand_directories = False)
    check_jobs(ctx, args, jobs, [out] + ([folder] if folder else []), metadata)
    return [
        DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out])),
        DocumentInfo(copy = folder or out, dumps = [], file = out),
        OutputGroupInfo(folder = [folder] if folder else []),
    ]

kube_manifests = go_rule(
    _manifests_impl,
    doc = "Runs one of controller-gen's generators.",
    attrs = JOB_ATTRS | {
        "generator": attr.string(doc = "Internal: controller-gen's name for it.", values = ["crd", "rbac", "webhook"]),
        "header": attr.label(doc = "A file to put at the top of each YAML file, as controller-gen's `headerFile` does.", allow_single_file = True),
        "options": attr.string_list(doc = "controller-gen's options for the generator, each as `name=value`."),
        "packages": attr.label_list(doc = "The Go libraries to read.", allow_empty = False, providers = [GoArchive], aspects = [stubs]),
        "programs": attr.label_list(doc = "Internal: controller-gen.", cfg = "exec", allow_files = True, aspects = [_module]),
        "tool_version": attr.string(doc = "The version to write into each CRD, for a controller-gen that isn't from go.mod."),
        "unlabelled": attr.bool(doc = "Internal: the output's usual path belongs to its written-back copy."),
        "warnings": attr.string_dict(doc = "The level of a warning, by its code or `all`: `off`, `warn` or `error`."),
    },
)

def _as_list(options):
    if type(options) != "dict":
        return options
    return ["{}={}".format(key, value if type(value) == "string" else json.encode(value)) for key, value in options.items()]

def _header_attrs(options):
    """Returns the attributes that stand for a headerFile option, since a tool reads only declared files."""
    paths = [o.partition("=")[2].strip('"') for o in options if o.startswith("headerFile=")] if type(options) == "list" else []
    if not paths:
        return {}
    attrs = {"options": [o for o in options if not o.startswith("headerFile=")]}
    if ":" in paths[0]:
        return attrs | {"header": paths[0]}

    # A Makefile's path starts at the root.
    name = paths[0].removeprefix("./").removeprefix(native.package_name() + "/")
    if not name.startswith("/") and ".." not in name.split("/") and native.glob([name], allow_empty = True):
        return attrs | {"header": name}
    folder, _, name = paths[0].removeprefix("./").rpartition("/")
    return attrs | {"problem": """options: headerFile={} is no file of this package
  give its label instead, as in header = "//{}:{}\"""".format(paths[0], folder, name)}

def _targets(name, generator, options, write_back, tools, kwargs):
    if write_back and type(write_back) != "string":
        fail("write_back must be a path in this package")
    attrs = kwargs | {"options": options} | find_tools(["controller-gen"], tools) | _header_attrs(options)
    kube_manifests(name = name, generator = generator, unlabelled = write_back == name + ".yaml", **attrs)
    if write_back and generator == "crd":
        write_back_targets(name, [(write_back.rstrip("/") + "/*.yaml").removeprefix("./")], kwargs, write_back.rstrip("/"), generator)
    elif write_back:
        write_back_targets(name, [write_back], kwargs, write_back, generator)

def kube_crds(name, options = [], write_back = None, tools = {}, **kwargs):
    """Writes CustomResourceDefinitions: one stream, `<name>.yaml`, and the folder `<name>_folder`.

    ```starlark
    kube_crds(
        name = "crds",
        options = ["maxDescLen=0"],
        packages = ["//api/v1:api", "//api/v1beta1"],
    )
    ```

    Args:
        name: the target's name.
        options: controller-gen's `crd:` options, as a list of `name=value` or as a dict.
        write_back: a folder in this package to keep equal; adds `<name>_write` and `<name>_write_test`.
        tools: labels by tool name, for those that don't come from go.mod.
        **kwargs: `packages`, which must have every version of each group, `header`, `tool_version` and `warnings`.
    """
    _targets(name, "crd", _as_list(options), write_back, tools, kwargs)
    native.filegroup(name = name + "_folder", srcs = [name], output_group = "folder", **common_attrs(kwargs))

def kube_rbac(name, role_name, options = [], write_back = None, tools = {}, **kwargs):
    """Writes `<name>.yaml`, the roles that the `+kubebuilder:rbac` markers of `packages` ask for.

    Args:
        name: the target's name.
        role_name: the name of the ClusterRole, and of any Role.
        options: controller-gen's other `rbac:` options, as a list of `name=value` or as a dict.
        write_back: a source file to keep equal; adds `<name>_write` and `<name>_write_test`.
        tools: labels by tool name, for those that don't come from go.mod.
        **kwargs: `packages`, `header` and `warnings`.
    """
    _targets(name, "rbac", _as_list(options) + ["roleName=" + json.encode(role_name)], write_back, tools, kwargs)

def kube_webhooks(name, options = [], write_back = None, tools = {}, **kwargs):
    """Writes `<name>.yaml`, the configurations that the `+kubebuilder:webhook` markers of `packages` ask for.

    Args:
        name: the target's name.
        options: controller-gen's `webhook:` options, as a list of `name=value` or as a dict.
        write_back: a source file to keep equal; adds `<name>_write` and `<name>_write_test`.
        tools: labels by tool name, for those that don't come from go.mod.
        **kwargs: `packages`, `header` and `warnings`.
    """
    _targets(name, "webhook", _as_list(options), write_back, tools, kwargs)
