"""kube_crd_set with the targets that go with it."""

load(":core/folders.bzl", "workspace_path")
load(":core/helpers.bzl", "hidden_attrs")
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
        srcs: kube_crds targets, other sets, and YAML files or folders.
        edits: yq expressions to run in order, by a glob of file names.
        tool: a program to run after the edits: a label, or the name of a tool in go.mod or MODULE.bazel.
        in_folder: the folder that `{in}` stands for, if the tool must find the CRDs among its data.
        ships: whether the CRDs are judged as they are. By default they are, unless they only feed another set of this package.
        write_back: a folder to keep equal, or a dict from folders to globs of file names; adds `<name>_write` and `<name>_write_test`.
        tools: `{"yq": <label>}`, for this target alone.
        **kwargs: the attributes in set.bzl.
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
