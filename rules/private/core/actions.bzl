"""How every action calls its tool. tools/internal/support/action is the other side."""

# The programs behind all actions. Each one's main.go says what it links, and why.
BUILDER = Label("//tools/actions/builder:tool")
DOCUMENT = Label("//tools/actions/document:tool")
OPENAPI = Label("//tools/actions/openapi:tool")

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

# These actions run in persistent workers: every package has them, and starting a sandboxed process takes longer than they do.
_IN_WORKERS = ["OpenAPISummary", "OpenAPICheck", "OpenAPIGen", "OpenAPIViolations", "KubeStub", "KubeStage", "KubeGen", "KubeCheck"] + [
    "KubeCRDOrigins",
    "KubeCRDJudge",
    "KubeCRDVerdict",
]

def run(ctx, mnemonic, message, tool, args, inputs, outputs, programs = []):
    """Declares an action with no environment. It supports path mapping, so configurations can share its cache entry.

    Args:
        ctx: the rule or aspect context.
        mnemonic: the action's name.
        message: its progress message, before the label.
        tool: the program.
        args: an Args object.
        inputs: a list or depset of Files.
        outputs: a list of Files.
        programs: the FilesToRunProviders of users' programs, which get their runfiles and a sandbox.
    """
    requirements = {"supports-path-mapping": "1"}
    if mnemonic in _IN_WORKERS and not programs:
        args.use_param_file("@%s", use_always = True)
        requirements |= {"requires-worker-protocol": "json", "supports-workers": "1"}
    ctx.actions.run(
        mnemonic = mnemonic,
        progress_message = message + " %{label}",
        executable = tool,
        arguments = [args],
        inputs = inputs,
        outputs = outputs,
        execution_requirements = requirements,
        toolchain = None,
        tools = programs,
    )

def declare(ctx, name):
    """Declares an output in `<name>_/`, where it can't clash with another target's or with a written-back copy."""
    return ctx.actions.declare_file("{}_/{}".format(ctx.label.name, name))

def entry_args(role, entry):
    """Returns the arguments that give a tool one entry of a SummariesInfo or StubsInfo."""
    return ["{}={}={}".format(role, path, entry.file.path) for path in entry.importpaths]

def is_first_party(label):
    return not label.workspace_name and "vendor" not in label.package.split("/")

def run_command(label, suffix):
    """Returns the command that runs a target's sibling, as a user would type it."""
    return "bazel run //{}:{}{}".format(label.package, label.name, suffix)
