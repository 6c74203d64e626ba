"""kube_crds, kube_rbac and kube_webhooks: controller-gen's YAML."""

load(":core/write_back.bzl", "write_back_targets")
load(":crds/folders.bzl", "folder_targets")
load(":crds/judge.bzl", "judge_attrs")
load(":crds/manifests.bzl", "kube_manifests")
load(":crds/options.bzl", "as_list", "header_attrs")
load(":generate/built_in.bzl", "built_in")

def _targets(name, generator, options, write_back, tools, kwargs):
    if write_back and generator != "crd" and type(write_back) != "string":
        fail("write_back must be a path in this package")
    attrs = kwargs | {"options": options, "written_back": bool(write_back)} | header_attrs(options, kwargs.get("header"))
    kube_manifests(name = name, declaration = built_in(name, generator, tools, kwargs), generator = generator, unlabelled = write_back == name + ".yaml", **attrs)
    if generator == "crd":
        folder_targets(name, write_back, kwargs)
    elif write_back:
        write_back_targets(name, [write_back], kwargs, write_back, generator)

def kube_crds(name, options = [], ships = None, write_back = None, tools = {}, **kwargs):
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
        options: controller-gen's `crd:` options, as a list of `name=value` or as a dict, such as `["maxDescLen=0"]`. An
            unknown option is an error.
        ships: whether the build [judges](docs/cluster.md#what-is-judged) these CRDs as they are. By default it does, unless
            a `kube_crd_set` of this package takes them.
        write_back: a folder that gets a copy of each CRD, or [a dict from folders to globs](docs/sets.md#writing-back) of
            file names. Adds `<name>_write` and `<name>_write_test`.
        tools: `{"controller-gen": <label>}` runs another program for this target. To choose a program for all rules, use
            [`tools.set`](docs/generators.md#where-a-tool-comes-from).
        **kwargs: `packages`, which must have every version of each group, `header`, `tool_version` and `warnings`.
    """
    _targets(name, "crd", as_list(options), write_back, tools, kwargs | judge_attrs(name, ships, kwargs))

def kube_rbac(name, role_name, options = [], write_back = None, tools = {}, **kwargs):
    """Writes `<name>.yaml`, the roles that the `+kubebuilder:rbac` markers of `packages` ask for.

    Args:
        name: the target's name.
        role_name: the name of the ClusterRole, and of any Role. Gazelle starts with `manager-role`.
        options: controller-gen's other `rbac:` options, as a list of `name=value` or as a dict. An unknown option is an
            error.
        write_back: a source file to [keep equal](docs/manifests.md#writing-back) to the output. Adds `<name>_write` and
            `<name>_write_test`.
        tools: `{"controller-gen": <label>}` runs another program for this target. To choose a program for all rules, use
            [`tools.set`](docs/generators.md#where-a-tool-comes-from).
        **kwargs: `packages`, `header` and `warnings`.
    """
    options = as_list(options)
    if type(options) == "list" and [o for o in options if o.startswith("roleName=")]:
        fail("options has roleName; set role_name instead")
    _targets(name, "rbac", options + ["roleName=" + json.encode(role_name)], write_back, tools, kwargs)

def kube_webhooks(name, options = [], write_back = None, tools = {}, **kwargs):
    """Writes `<name>.yaml`, the configurations that the `+kubebuilder:webhook` markers of `packages` ask for.

    Args:
        name: the target's name.
        options: controller-gen's `webhook:` options, as a list of `name=value` or as a dict. An unknown option is an error.
        write_back: a source file to [keep equal](docs/manifests.md#writing-back) to the output. Adds `<name>_write` and
            `<name>_write_test`.
        tools: `{"controller-gen": <label>}` runs another program for this target. To choose a program for all rules, use
            [`tools.set`](docs/generators.md#where-a-tool-comes-from).
        **kwargs: `packages`, `header` and `warnings`.
    """
    _targets(name, "webhook", as_list(options), write_back, tools, kwargs)
