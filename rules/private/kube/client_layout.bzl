"""The packages that gen_client writes, and what each imports. The folder names must match those in gazelle/internal/tree/clients.go."""

_MACHINERY, _CLIENT_GO = "k8s.io/apimachinery", "k8s.io/client-go"

def _imports(machinery, client_go = []):
    return [(_MACHINERY, "pkg/" + path) for path in machinery] + [(_CLIENT_GO, path) for path in client_go]

def library_name(name, folder):
    return name + "_" + folder.replace("/", "_")

def client_layout(group_versions, o):
    """Returns the generated packages.

    Args:
        group_versions: the last two elements of each API package's import path.
        o: a struct with the attributes of go_kube_clients.

    Returns:
        By folder, a struct: `uses`, the generated folders that it imports; `imports`, pairs of a module
        and a path in it; and `gentype`, whether it imports that package of client-go, which Kubernetes 1.30
        lacks. Those lead to every other package that it may import, in any release.
    """
    layout = {}

    def add(folder, uses, imports, gentype = False):
        layout[folder] = struct(uses = uses, imports = imports, gentype = gentype)

    # The tools write folders in lower case, except that informer-gen leaves a group's as it is.
    lowered = [gv.lower() for gv in group_versions]
    applied, apply_root = [], []
    if o.with_applyconfig:
        applied, apply_root = [o.applyconfig_name + "/" + gv for gv in lowered], [o.applyconfig_name]
        internal = o.applyconfig_name + "/internal"
        add(internal, [], _imports(["util/managedfields"]))
        add(o.applyconfig_name, applied + [internal], _imports(["runtime", "util/managedfields"], ["testing"]))

        # One API may use another's types, which `apis` has to list first.
        for i, folder in enumerate(applied):
            add(folder, [internal] + applied[:i], _imports(["util/managedfields"], ["applyconfigurations/meta/v1"]))

    clientset = o.clientset_name + "/" + o.versioned_name
    typed = [clientset + "/typed/" + gv for gv in lowered]
    add(clientset, typed, _imports([], ["discovery", "rest", "util/flowcontrol"]))
    add(clientset + "/scheme", [], _imports(["apis/meta/v1", "runtime/serializer", "util/runtime"]))
    add(clientset + "/fake", [clientset] + typed + [t + "/fake" for t in typed] + apply_root, _imports(["runtime/serializer"], ["discovery/fake", "testing"]))
    for folder in typed:
        add(folder, [clientset + "/scheme"] + applied, _imports([], ["rest"]), gentype = True)
        add(folder + "/fake", [folder] + applied, _imports([], ["testing"]), gentype = True)

    if o.with_watch:
        informers = o.informers_name + "/externalversions"
        interfaces, cache = informers + "/internalinterfaces", _imports([], ["tools/cache"])
        groups = {}
        add(interfaces, [clientset], cache)
        for gv in group_versions:
            group, version = gv.split("/")
            lister, informer = o.listers_name + "/" + gv.lower(), "/".join([informers, group, version.lower()])
            add(lister, [], _imports([], ["listers", "tools/cache"]))
            add(informer, [clientset, interfaces, lister], cache)
            groups.setdefault(informers + "/" + group, []).append(informer)
        for folder, versions in groups.items():
            add(folder, [interfaces] + versions, [])
        add(informers, [clientset, interfaces] + groups.keys(), cache)
    return layout
