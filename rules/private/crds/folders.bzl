"""The folder of a kube_crds or a kube_crd_set, and its copies in the source tree."""

load(":core/helpers.bzl", "common_attrs")
load(":core/write_back.bzl", "write_back_targets")

# buildifier: disable=unnamed-macro
def workspace_path(attribute, folder):
    """Returns the path in the workspace of a folder that a user gave, or "." for the root.

    Args:
        attribute: where the user gave it, for errors.
        folder: a path from this package, or from the root if it starts with //.

    Returns:
        A string.
    """
    if type(folder) != "string" or not folder or ":" in folder or ".." in folder.split("/") or folder.removeprefix("//").startswith("/") or folder.startswith("@"):
        fail("{}: {} is no folder\n  write its path from this package, as in \"bases\", or from the workspace's root, as in \"//charts/shop/crds\"".format(attribute, repr(folder)))
    start = [] if folder.startswith("//") else native.package_name().split("/")
    return "/".join([part for part in start + folder.split("/") if part not in ["", "."]]) or "."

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

def _patterns(paths):
    """Returns glob patterns for the files in some folders, or None if this package doesn't have them all."""
    own = native.package_name() + "/" if native.package_name() else ""
    others = tuple([own + package + "/" for package in native.subpackages(include = ["**"], allow_empty = True)])
    folders = ["" if path == "." else path + "/" for path in paths]
    if [folder for folder in folders if not folder.startswith(own) or folder.startswith(others)]:
        return None
    return [folder.removeprefix(own) + "*." + extension for folder in folders for extension in ["json", "yaml", "yml"]]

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
        write_back_targets(name, _patterns(choices.keys()), kwargs, holds = "crd", folders = choices)
