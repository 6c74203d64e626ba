"""Folders that users name in a macro, which may be in another package."""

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

# buildifier: disable=unnamed-macro
def patterns_in(paths, patterns):
    """Returns glob patterns for the files in some folders, or None if this package doesn't have them all.

    Args:
        paths: the folders' paths in the workspace.
        patterns: what to match in each.

    Returns:
        A list of strings, or None.
    """
    own = native.package_name() + "/" if native.package_name() else ""
    others = tuple([own + package + "/" for package in native.subpackages(include = ["**"], allow_empty = True)])
    folders = ["" if path == "." else path + "/" for path in paths]
    if [folder for folder in folders if not folder.startswith(own) or folder.startswith(others)]:
        return None
    if "/" in "".join(patterns) and [other for other in others if other.startswith(tuple(folders))]:
        return None
    return [folder.removeprefix(own) + pattern for folder in folders for pattern in patterns]
