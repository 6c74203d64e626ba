"""api_compatibility_test, and the target that rewrites its list."""

load(":core/actions.bzl", "run_command")
load(":core/side_targets.bzl", "common_attrs")
load(":core/source_tree.bzl", "runnable")

def _launch(ctx, step, links):
    settings = {"accepted": ctx.attr.accepted_path, "alpha": ctx.attr.alpha, "fix": run_command(ctx.label, "_accept")}
    for side in ["baseline", "current"]:
        files = {"openapi_{}/{}".format(side, f.short_path.removeprefix("../")): f for f in getattr(ctx.files, side)}
        settings[side] = files.keys()
        links = links | files
    return runnable(ctx, step, settings, links)

def _test_impl(ctx):
    return _launch(ctx, "test", {"openapi_accepted/" + ctx.attr.accepted_path: f for f in ctx.files.accepted})

def _accept_impl(ctx):
    if ctx.label.workspace_name:
        fail("{} is in an external repository, whose sources can't be written".format(ctx.label))
    return _launch(ctx, "accept", {})

_ATTRS = {
    "accepted_path": attr.string(doc = "Internal: the list's path in the workspace."),
    "alpha": attr.string(doc = "Internal: the macro's alpha.", values = ["show", "fail"]),
    "baseline": attr.label(doc = "Internal: the macro's baseline.", allow_files = True, mandatory = True),
    "current": attr.label(doc = "Internal: the macro's current.", allow_files = True, mandatory = True),
    "_tool": attr.label(doc = "The program to run.", default = "//tools/actions/document", executable = True, cfg = "target"),
}

_api_compatibility_test = rule(
    _test_impl,
    doc = "Fails on a breaking change that isn't accepted.",
    attrs = _ATTRS | {"accepted": attr.label_list(doc = "Internal: the list of intended breaks, if that file exists.", allow_files = True)},
    test = True,
)

_api_accept = rule(_accept_impl, doc = "Rewrites a list of accepted breaks.", attrs = _ATTRS, executable = True)

def api_compatibility_test(name, current, baseline, accepted = None, alpha = "show", size = "small", **kwargs):
    """Fails if an API has a breaking change since a release.

    ```starlark
    api_compatibility_test(
        name = "compatibility_test",
        accepted = "breaks.list",
        baseline = "released/crds.yaml",
        current = ":crds",
    )
    ```

    Args:
        name: the target's name.
        current: the document or CRDs as they are now, such as an `openapi_spec`, a `kube_crds` or a `kube_crd_set`.
        baseline: the released document or CRDs: a file, or a target that has several.
        accepted: the source file that lists the intended breaks. `bazel run <name>_accept` writes it.
        alpha: with `"show"`, a break in an alpha version fails the test only if that is the stored version. With `"fail"`,
            it always does.
        size: the test's size, as for any test.
        **kwargs: the attributes of any test.
    """
    files, path = [], ""
    if accepted:
        label = native.package_relative_label(accepted)
        path = "/".join([part for part in [label.package, label.name] if part])

        # In this package, the list needn't exist yet.
        files = native.glob([label.name], allow_empty = True) if label.package == native.package_name() else [label]
        _api_accept(name = name + "_accept", accepted_path = path, alpha = alpha, baseline = baseline, current = current, **({"testonly": True} | common_attrs(kwargs)))
    _api_compatibility_test(name = name, accepted = files, accepted_path = path, alpha = alpha, baseline = baseline, current = current, size = size, **kwargs)
