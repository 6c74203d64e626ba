"""The folder of a kube_crds or a kube_crd_set, and its copies in the source tree."""

load(":core/folders.bzl", "patterns_in", "workspace_path")
load(":core/side_targets.bzl", "common_attrs")
load(":core/write_back.bzl", "write_back_targets")

def _choices(write_back):
    """Returns globs by the paths of their folders."""
    if type(write_back) not in ["dict", "string"]:
        fail("write_back must be a folder, or a dict from folders to lists of globs; got " + repr(write_back))
    choices = {}
    for folder, globs in (write_back if type(write_back) == "dict" else {write_back: ["*"]}).items():
        path = workspace_path("write_back", folder)
        if type(globs) != "list" or not globs:
            fail("write_back: {} needs a list of globs, such as [\"*.yaml\"]; got {}".format(repr(folder), repr(globs)))
        if path in choices:
            fail("write_back names the folder {} twice\n  join the two lists".format(path))
        choices[path] = globs
    return choices

def folder_targets(name, write_back, kwargs):
    """Adds `<name>_folder` and, if asked, `<name>_write` and `<name>_write_test`.

    Args:
        name: a target with CRDsInfo.
        write_back: the macro's argument.
        kwargs: that target's attributes.
    """
    native.filegroup(name = name + "_folder", srcs = [name], output_group = "folder", **common_attrs(kwargs))
    if write_back:
        choices = _choices(write_back)
        write_back_targets(name, patterns_in(choices.keys(), ["*.json", "*.yaml", "*.yml"]), kwargs, holds = "crd", folders = choices)
