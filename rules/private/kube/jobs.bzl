"""The three actions of every rule that runs the user's tools: stubs -> KubeStage -> KubeGen -> KubeCheck."""

load("@rules_go//go:def.bzl", "GoArchive")
load(":core/actions.bzl", "declare", "entry_args", "run", "step_args", "tool_attr")
load(":core/reduce.bzl", "GO_CONTEXT_ATTRS")

# The program behind each action, by its attribute.
JOB_TOOLS = {name: Label("//tools/actions/{}:tool".format(name)) for name in ["kube_check", "kube_run", "kube_stage"]}

PROGRAM_ATTRS = {
    "problem": attr.string(doc = "Internal: the error to fail with, if a tool or module is missing."),
    "programs": attr.label_list(doc = "Internal: the user's tools.", cfg = "exec", allow_files = True),
}

JOB_ATTRS = GO_CONTEXT_ATTRS | PROGRAM_ATTRS | {name: tool_attr(label, "Internal: an action's program.") for name, label in JOB_TOOLS.items()} | {
    "_reduced_stdlib": attr.label(doc = "The stubs of the standard library.", default = "//rules/private:stdlib_stubs", allow_single_file = True),
}

HEADER_ATTRS = {
    "header": attr.label(doc = "A file of Go comments, such as a licence, to put at the top of each generated file.", allow_single_file = True),
    "header_year": attr.string(doc = "What replaces YEAR in the header. It is required if the header has YEAR."),
}

def importpaths(libraries):
    return [library[GoArchive].data.importpath for library in libraries]

def _stub_args(entry):
    return entry_args("stub", entry)

def run_jobs(ctx, go, step, settings, stubs, programs, stdlib = True, **inputs):
    """Declares KubeStage, and a KubeGen per program.

    Args:
        ctx: a context with JOB_ATTRS.
        go: rules_go's context.
        step: the step of tools/actions/kube_stage.
        settings: that step's settings.
        stubs: a StubsInfo with all that the tools may read.
        programs: for each job, the Target of its tool.
        stdlib: False if the tools read no type of another package.
        **inputs: that step's other Files, or None, by role.

    Returns:
        A dict of KubeCheck's inputs, by role. It has the tools, since it repeats a run that failed.
    """
    if ctx.attr.problem:
        fail(ctx.attr.problem)
    inputs["stdlib"] = ctx.file._reduced_stdlib if stdlib else None
    jobs = [declare(ctx, "jobs/{}".format(i)) for i in range(len(programs))]
    plans = declare(ctx, "jobs/plans")
    args = step_args(ctx, step, settings | {"goarch": go.mode.goarch}, job = jobs, plans = plans, **inputs)
    args.add_all(stubs.entries, map_each = _stub_args)
    files = depset([f for f in inputs.values() if f], transitive = [stubs.files])
    run(ctx, "KubeStage", "Staging Go types for", ctx.executable.kube_stage, args, files, jobs + [plans])

    gofmt = [f for f in go.sdk.tools.to_list() if f.basename in ["gofmt", "gofmt.exe"]][0]
    tools = [program[DefaultInfo].files_to_run.executable for program in programs]
    results = []
    for job, tool in zip(jobs, tools):
        results.append(declare(ctx, "jobs/{}.result".format(job.basename)))
        args = step_args(ctx, "run", {}, gofmt = gofmt, job = job, result = results[-1], tool = tool)
        run(ctx, "KubeGen", "Running {} for".format(tool.basename), ctx.executable.kube_run, args, [gofmt, job, tool], results[-1:])
    return {"gofmt": [gofmt], "plans": [plans], "result": results, "tool": tools}

def check_jobs(ctx, args, jobs, outputs, inputs = []):
    """Declares KubeCheck, given its Args and what run_jobs returned."""
    for role, files in jobs.items():
        args.add_all(files, format_each = role + "=%s")
    run(ctx, "KubeCheck", "Checking what was generated for", ctx.executable.kube_check, args, [f for files in jobs.values() for f in files] + inputs, outputs)
