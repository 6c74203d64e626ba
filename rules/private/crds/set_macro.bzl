"""kube_crd_set with the targets that go with it."""

load(":core/folders.bzl", "workspace_path")
load(":core/side_targets.bzl", "hidden_attrs")
load(":crds/folders.bzl", "folder_targets")
load(":crds/judge.bzl", "judge_attrs")
load(":crds/set.bzl", _kube_crd_set = "kube_crd_set")
load(":crds/sources.bzl", "crd_sources")
load(":generate/tools.bzl", "find_tool", "program_attrs")

def _check_edits(edits):
    for glob, expressions in edits.items() if type(edits) == "dict" else []:
        if type(expressions) != "list" or not expressions or [e for e in expressions if type(e) != "string" or not e.strip()]:
            fail("edits: {} needs a list of yq expressions, such as [\"del(.status)\"]; got {}".format(repr(glob), repr(expressions)))

def kube_crd_set(name, srcs, edits = {}, tool = None, in_folder = None, ships = None, write_back = None, tools = {}, **kwargs):
    """Writes CRDs as they ship: one stream, `<name>.yaml`, and the folder `<name>_folder`.

    ```starlark
    kube_crd_set(
        name = "shipped",
        srcs = [":crds", "third_party/widgets.yaml"],
        edits = {"*.yaml": ['.metadata.annotations."helm.sh/resource-policy" = "keep"']},
        write_back = {"//charts/shop/crds": ["*.yaml"]},
    )
    ```

    Args:
        name: the target's name.
        srcs: `kube_crds` targets, other sets, and YAML files or folders, from any rule or from the source tree.
        edits: lists of [yq expressions](docs/sets.md#edits) to run in order, by a glob of file names.
        tool: [a program](docs/sets.md#any-other-program) to run after the edits: a label, or [a tool's
            name](docs/generators.md#where-a-tool-comes-from).
        in_folder: the folder that `{in}` stands for, if `tool` must find the CRDs among its `data`.
        ships: whether the build [judges](docs/cluster.md#what-is-judged) these CRDs as they are. By default it does, unless
            the set feeds another of this package and isn't written back.
        write_back: a folder that gets a copy of each CRD, or [a dict from folders to globs](docs/sets.md#writing-back) of
            file names. Adds `<name>_write` and `<name>_write_test`.
        tools: `{"yq": <label>}` runs another yq for this target.
        **kwargs: the attributes of the rule in set.bzl. docs/sets.md lists them all.
    """
    _check_edits(edits)
    crd_sources(name = name + "_srcs", srcs = srcs, **hidden_attrs(kwargs))
    kwargs |= judge_attrs(name, True if ships == None and write_back else ships, kwargs)
    _kube_crd_set(
        name = name,
        edits = edits,
        in_folder = workspace_path("in_folder", in_folder) if in_folder else None,
        sources = str(native.package_relative_label(name + "_srcs")),
        written_back = bool(write_back),
        yq = (tools.get("yq") or find_tool("yq")) if edits else None,
        **(kwargs | (program_attrs(tool) if tool else {}))
    )
    folder_targets(name, write_back, kwargs)
