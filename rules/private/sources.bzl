"""The targets that update the source tree, and the test that says when to run them."""

load(":actions.bzl", "run_command")
load(":providers.bzl", "GoOpenAPIInfo")

def _launch(ctx, step, copies):
    """Returns the providers of a target that runs tools/actions/sources, given Files by source path."""
    if ctx.label.workspace_name and step != "verify":
        fail("{} is in an external repository, whose sources can't be written".format(ctx.label))
    executable = ctx.actions.declare_file(ctx.label.name + ".exe")
    ctx.actions.symlink(output = executable, target_file = ctx.executable._tool, is_executable = True)

    # An output may have the same runfiles path as its copy, so outputs get a folder of their own.
    built = {"openapi_built/" + path: file for path, file in copies.items()}
    settings = {
        "files": [{"built": "../openapi_built/" + path, "copy": path} for path in copies],
        "fix": run_command(ctx.attr._target.label, "_write"),
    }
    return [
        DefaultInfo(executable = executable, runfiles = ctx.runfiles(getattr(ctx.files, "copies", []), root_symlinks = built)),
        RunEnvironmentInfo({"OPENAPI_SETTINGS": json.encode(settings), "OPENAPI_STEP": step}),
    ]

def _copies(ctx):
    files = ctx.files._target
    folder = "../" + ctx.label.workspace_name if ctx.label.workspace_name else ""
    return {"/".join([p for p in [folder, ctx.label.package, ctx.attr.copy_name or f.basename] if p]): f for f in files}

def _write_impl(ctx):
    return _launch(ctx, "write", _copies(ctx))

def _write_test_impl(ctx):
    return _launch(ctx, "verify", _copies(ctx))

def _accept_impl(ctx):
    info = ctx.attr._target[GoOpenAPIInfo]
    if not info.known_violations.is_source or info.known_violations.owner.workspace_name:
        fail("known_violations must be a source file of the main repository, so that it can be rewritten")
    return _launch(ctx, "accept", {info.known_violations.short_path: info.found_violations})

def _target(target):
    return Label(target)

_ATTRS = {
    "target": attr.string(doc = "The canonical label of the target whose outputs to use.", mandatory = True),

    # A failing validation must not block the command that fixes it, and Bazel skips those of an
    # implicit dependency.
    "_target": attr.label(doc = "That target.", default = _target),
    "_tool": attr.label(doc = "The program to run.", default = "//tools/actions/sources", executable = True, cfg = "target"),
}

_WRITE_ATTRS = _ATTRS | {"copy_name": attr.string(doc = "The copy's path in the package, if not the output's name.")}

openapi_accept = rule(_accept_impl, doc = "Rewrites a list of known violations.", attrs = _ATTRS, executable = True)

openapi_write = rule(_write_impl, doc = "Copies outputs into the source tree.", attrs = _WRITE_ATTRS, executable = True)

openapi_write_test = rule(
    _write_test_impl,
    doc = "Fails if the copies in the source tree are stale or missing.",
    attrs = _WRITE_ATTRS | {"copies": attr.label_list(doc = "The copies that exist.", allow_files = True)},
    test = True,
)

def helper_attrs(name, kwargs):
    """Returns the attributes of a helper for the target with this name and these attributes."""
    shared = ["compatible_with", "tags", "target_compatible_with", "testonly", "visibility"]
    return {key: kwargs[key] for key in shared if key in kwargs} | {"target": str(native.package_relative_label(name))}

def write_back_targets(name, paths, kwargs, copy_name = None):
    """Adds `<name>_write` and `<name>_write_test`.

    Args:
        name: the target whose default outputs are copied.
        paths: the copies, which may not exist yet.
        kwargs: that target's attributes.
        copy_name: the path of the one copy, if it isn't named after the output.
    """
    common = helper_attrs(name, kwargs) | {"copy_name": copy_name}
    openapi_write(name = name + "_write", **common)
    common.pop("testonly", None)
    openapi_write_test(name = name + "_write_test", copies = native.glob(paths, allow_empty = True), size = "small", **common)
