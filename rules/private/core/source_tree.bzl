"""How a target runs the builder's steps that write back and accept violations."""

load(":core/side_targets.bzl", "common_attrs")

def _target(target):
    return Label(target)

SOURCE_TREE_ATTRS = {
    "target": attr.string(doc = "The canonical label of the target whose outputs to use.", mandatory = True),

    # A failing validation must not block the command that fixes it, and Bazel skips those of an
    # implicit dependency.
    "_target": attr.label(doc = "That target.", default = _target),
    "_tool": attr.label(doc = "The program to run.", default = "//tools/actions/builder", executable = True, cfg = "target"),
}

def source_tree_attrs(name, kwargs):
    """Returns the attributes of a helper for the target with this name and these attributes."""
    return common_attrs(kwargs) | {"target": str(native.package_relative_label(name))}

def launch(ctx, step, built, nearby = {}, **settings):
    """Returns the providers of a target that runs one step of the program.

    Args:
        ctx: a context with SOURCE_TREE_ATTRS.
        step: the step.
        built: output Files, by the path in the workspace that each is for.
        nearby: the source Files that are or may be copies, by their paths in the workspace.
        **settings: further settings of the step.

    Returns:
        A list of providers.
    """
    if ctx.label.workspace_name and step != "verify":
        fail("{} is in an external repository, whose sources can't be written".format(ctx.label))

    # An output may have the same runfiles path as its copy, so each kind gets a folder of its own.
    links = {"openapi_built/{}".format(i): file for i, file in enumerate(built.values())}
    if step == "verify":
        links |= {"openapi_copy/" + path: file for path, file in nearby.items()}
    label = ctx.attr._target.label
    settings |= {
        "isFolder": built.values()[0].is_directory,
        "label": "//{}:{}".format(label.package, label.name),
        "nearby": nearby.keys(),
        "paths": built.keys(),
    }
    return runnable(ctx, step, settings, links)

def runnable(ctx, step, settings, links):
    """Returns the providers of a target that runs a step of `_tool`.

    Args:
        ctx: a context with `_tool`.
        step: the step.
        settings: a dict for the step.
        links: Files, by their paths in the runfiles.

    Returns:
        A list of providers.
    """
    executable = ctx.actions.declare_file(ctx.label.name + ".exe")
    ctx.actions.symlink(output = executable, target_file = ctx.executable._tool, is_executable = True)
    return [
        DefaultInfo(executable = executable, runfiles = ctx.runfiles(root_symlinks = links)),
        RunEnvironmentInfo({"OPENAPI_SETTINGS": json.encode(settings), "OPENAPI_STEP": step}),
    ]
