"""The packages of one go_kube_clients, from the sorts that generators/clients.bzl lists."""

load("//generators:clients.bzl", "CLIENT_FOLDERS", "CLIENT_PACKAGES")

def _folders(sort, group_versions, o, of = None):
    """Returns the folders of a sort, each with the group and version that it is for. Those are None where it is for all."""
    package, found = CLIENT_PACKAGES[sort], {}
    if "needs" in package and not getattr(o, package["needs"]):
        return {}
    names = {name: getattr(o, name) for name in CLIENT_FOLDERS}
    for group, version in [gv.split("/") for gv in group_versions]:
        if not of or of[0] in [None, group] and of[1] in [None, version]:
            folder = package["folder"].format(Group = group, group = group.lower(), version = version.lower(), **names)
            found[folder] = (group if "{group}" in package["folder"].lower() else None, version if "{version}" in package["folder"] else None)
    return found

def client_folder(sort, o):
    """Returns the folder of a sort of package that exists only once, such as the clientset."""
    return _folders(sort, ["group/version"], o).keys()[0]

def client_layout(group_versions, o):
    """Returns the generated packages.

    Args:
        group_versions: the last two elements of each API package's import path.
        o: a struct with the attributes of go_kube_clients.

    Returns:
        By folder, a struct: `uses`, the generated folders that it imports; `imports`, import paths that lead to
        all else that it may import; and `gentype`, whether it imports that package of client-go.
    """
    layout = {}
    for sort, package in CLIENT_PACKAGES.items():
        imports = ["k8s.io/apimachinery/pkg/" + path for path in package.get("machinery", [])] + ["k8s.io/client-go/" + path for path in package.get("client_go", [])]
        of_all = [used for other in package.get("uses_all", []) for used in _folders(other, group_versions, o)]
        for folder, group_version in _folders(sort, group_versions, o).items():
            uses = [used for other in package.get("uses", []) for used in _folders(other, group_versions, o, of = group_version)]
            earlier = of_all[:of_all.index(folder)] if folder in of_all else of_all
            layout[folder] = struct(uses = uses + earlier, imports = imports, gentype = package.get("gentype", False))
    return layout
