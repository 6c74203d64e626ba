"""kube_objects_test: the API server's own code judges sample manifests."""

load(":core/source_tree.bzl", "runnable")
load(":crds/judge.bzl", "server_label")
load(":generate/tools.bzl", "missing_tools")

def _objects_test_impl(ctx):
    if not ctx.attr.server:
        fail(missing_tools(["apiextensions-apiserver"]))
    settings, links = {"server": "openapi_server"}, {"openapi_server": ctx.executable.server}
    for role in ["crds", "srcs"]:
        files = {"openapi_{}/{}".format(role, i): f for i, f in enumerate(getattr(ctx.files, role))}
        settings[role] = [{"name": f.path if f.is_source else "bazel-bin/" + f.short_path, "path": path} for path, f in files.items()]
        links |= files
    return runnable(ctx, "objects", settings, links)

_kube_objects_test = rule(
    _objects_test_impl,
    doc = "Fails if the API server would refuse one of some manifests.",
    attrs = {
        "crds": attr.label_list(doc = "Internal: the macro's crds.", allow_empty = False, allow_files = True, mandatory = True),

        # With remote execution, the test may run on another platform than the build's tools.
        "server": attr.label(doc = "Internal: the API server's own validation, if go.mod has its tool line.", cfg = config.exec("test"), executable = True),
        "srcs": attr.label_list(doc = "Internal: the macro's srcs.", allow_files = True),
        "_tool": attr.label(doc = "The program to run.", default = "//tools/actions/document", executable = True, cfg = "target"),
    },
    test = True,
)

def kube_objects_test(name, crds, srcs, size = "small", **kwargs):
    """Fails if the API server would refuse one of some manifests. It needs no cluster.

    ```starlark
    kube_objects_test(
        name = "samples_test",
        srcs = glob(["samples/*.yaml"]),
        crds = [":crds"],
    )
    ```

    Args:
        name: the target's name.
        crds: the CRDs: `kube_crds` and `kube_crd_set` targets, or YAML files.
        srcs: the manifests: YAML or JSON files, or folders of those. The comment `# +openapi:refused=<part of the message>`
            marks an object that must be refused.
        size: the test's size, as for any test.
        **kwargs: the attributes of any test.
    """
    _kube_objects_test(name = name, crds = [crds] if type(crds) in ["Label", "string"] else crds, server = server_label(), size = size, srcs = srcs, **kwargs)
