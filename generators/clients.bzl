"""The packages that kube_codegen.sh's gen_client writes. generators.go reads this file for Gazelle, so keep to plain values."""

# The attributes of go_kube_clients that name folders, with gen_client's defaults.
CLIENT_FOLDERS = {
    "applyconfig_name": "applyconfiguration",
    "clientset_name": "clientset",
    "informers_name": "informers",
    "listers_name": "listers",
    "versioned_name": "versioned",
}

# Each sort of package has:
#   folder     where it is. With {group} or {version}, which are in lower case, there is one for each. {Group} keeps its case.
#   needs      the attribute that turns it on, if any.
#   uses       the sorts that it imports, of its own group and version if both have those.
#   uses_all   the sorts that it imports of every group and version. Of its own sort, those are the ones before it.
#   machinery  packages below apimachinery's pkg/, and client_go those of client-go. With their dependencies,
#              they are all that it may import from there, in any release.
#   gentype    whether it imports that package of client-go, which Kubernetes 1.30 lacks.
CLIENT_PACKAGES = {
    "apply_internal": dict(
        folder = "{applyconfig_name}/internal",
        needs = "with_applyconfig",
        machinery = ["util/managedfields"],
    ),
    "apply_root": dict(
        folder = "{applyconfig_name}",
        needs = "with_applyconfig",
        uses = ["apply", "apply_internal"],
        machinery = ["runtime", "util/managedfields"],
        client_go = ["testing"],
    ),
    "apply": dict(
        folder = "{applyconfig_name}/{group}/{version}",
        needs = "with_applyconfig",
        uses = ["apply_internal"],
        uses_all = ["apply"],
        machinery = ["util/managedfields"],
        client_go = ["applyconfigurations/meta/v1"],
    ),
    "clientset": dict(
        folder = "{clientset_name}/{versioned_name}",
        uses = ["typed"],
        client_go = ["discovery", "rest", "util/flowcontrol"],
    ),
    "scheme": dict(
        folder = "{clientset_name}/{versioned_name}/scheme",
        machinery = ["apis/meta/v1", "runtime/serializer", "util/runtime"],
    ),
    "fake": dict(
        folder = "{clientset_name}/{versioned_name}/fake",
        uses = ["clientset", "typed", "typed_fake", "apply_root"],
        machinery = ["runtime/serializer"],
        client_go = ["discovery/fake", "testing"],
    ),
    "typed": dict(
        folder = "{clientset_name}/{versioned_name}/typed/{group}/{version}",
        uses = ["scheme"],
        uses_all = ["apply"],
        client_go = ["rest"],
        gentype = True,
    ),
    "typed_fake": dict(
        folder = "{clientset_name}/{versioned_name}/typed/{group}/{version}/fake",
        uses = ["typed"],
        uses_all = ["apply"],
        client_go = ["testing"],
        gentype = True,
    ),
    "lister": dict(
        folder = "{listers_name}/{group}/{version}",
        needs = "with_watch",
        client_go = ["listers", "tools/cache"],
    ),
    "informer_interfaces": dict(
        folder = "{informers_name}/externalversions/internalinterfaces",
        needs = "with_watch",
        uses = ["clientset"],
        client_go = ["tools/cache"],
    ),
    "informer": dict(
        folder = "{informers_name}/externalversions/{Group}/{version}",
        needs = "with_watch",
        uses = ["clientset", "informer_interfaces", "lister"],
        client_go = ["tools/cache"],
    ),
    "informer_group": dict(
        folder = "{informers_name}/externalversions/{Group}",
        needs = "with_watch",
        uses = ["informer_interfaces", "informer"],
    ),
    "informer_root": dict(
        folder = "{informers_name}/externalversions",
        needs = "with_watch",
        uses = ["clientset", "informer_interfaces", "informer_group"],
        client_go = ["tools/cache"],
    ),
}
