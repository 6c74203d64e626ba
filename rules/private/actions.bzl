"""How every action calls its tool. tools/internal/action is the other side."""

def tool_attr(label, doc):
    return attr.label(doc = doc, default = label, executable = True, cfg = "exec")

def step_args(ctx, step, settings, **paths):
    """Starts a tool's command line.

    Args:
        ctx: the rule or aspect context.
        step: which of the tool's steps to run.
        settings: a dict for the step, without paths.
        **paths: by role, a File, a list of Files or None.

    Returns:
        An Args object, to which more role=path arguments may be added.
    """
    args = ctx.actions.args().add(step).add(json.encode(settings))
    args.use_param_file("@%s").set_param_file_format("multiline")
    for role, files in paths.items():
        args.add_all(files if type(files) == "list" else [files] if files else [], format_each = role + "=%s")
    return args

def run(ctx, mnemonic, message, tool, args, inputs, outputs):
    """Declares an action that sees only its inputs, in any configuration's output folder."""
    ctx.actions.run(
        mnemonic = mnemonic,
        progress_message = message + " %{label}",
        executable = tool,
        arguments = [args],
        inputs = inputs,
        outputs = outputs,
        execution_requirements = {"supports-path-mapping": "1"},
        toolchain = None,
    )

def is_first_party(label):
    return not label.workspace_name and "vendor" not in label.package.split("/")

def run_command(label, suffix):
    """Returns the command that runs a target's sibling, as a user would type it."""
    return "bazel run //{}:{}{}".format(label.package, label.name, suffix)
