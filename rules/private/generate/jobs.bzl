"""The three actions of every rule that runs generators: stubs -> KubeStage -> KubeGen -> KubeCheck."""

load("@rules_go//go:def.bzl", "GoArchive")
load(":core/actions.bzl", "BUILDER", "declare", "entry_args", "run", "step_args", "tool_attr")
load(":core/providers.bzl", "GeneratorInfo")
load(":core/reduce.bzl", "GO_CONTEXT_ATTRS", "platform")
load(":generate/tools.bzl", "missing_tools")

JOB_ATTRS = GO_CONTEXT_ATTRS | {
    "problem": attr.string(doc = "Internal: the error to fail with, if a module is missing."),
    "_builder": tool_attr(BUILDER, "The program behind the actions."),
    "_reduced_stdlib": attr.label(doc = "The stubs of the standard library.", default = "//rules/private:stdlib_stubs", allow_single_file = True),
}

HEADER_ATTRS = {
    "header": attr.label(doc = "A file of comments, such as a licence, to put at the top of each generated file. Generators get it as `{header}`.", allow_single_file = True),
    "header_year": attr.string(doc = "Internal: the macro's header_year, as a string."),
}

def importpaths(libraries):
    return [library[GoArchive].data.importpath for library in libraries]

def one_run(generator, args = [], data = [], **settings):
    """Returns one use of a generator.

    Args:
        generator: a Target with GeneratorInfo.
        args: arguments to put before its own, with the same placeholders.
        data: further Files for it.
        **settings: further fields of tools/internal/job's Run.

    Returns:
        A struct for run_jobs.
    """
    info = generator[GeneratorInfo]
    return struct(data = info.data + data, info = info, settings = info.settings | settings | {"args": args + info.settings["args"]})

def _stub_args(entry):
    return entry_args("stub", entry)

def _named(file):
    return file.short_path + "\t" + file.path

def _executables(targets):
    return [target[DefaultInfo].files_to_run.executable for target in targets]

def _has_runfiles(target):
    runfiles = target[DefaultInfo].default_runfiles
    return runfiles and (len(runfiles.files.to_list()) > 1 or runfiles.symlinks or runfiles.root_symlinks)

def _run_tools(ctx, mnemonic, message, args, gofmt, infos, inputs, outputs):
    """Declares an action that may start the programs of some generators."""
    args.add(gofmt, format = "gofmt=%s")
    inputs, programs = inputs + [gofmt], []
    for i, info in enumerate(infos):
        targets = [info.program] + info.path_tools
        args.add_all(_executables(targets[:1]), format_each = "tool=%s")
        args.add_all(_executables(targets[1:]), format_each = "on_path{}=%s".format(i))

        # We know that the built-in tools read only their job, so they can do without a sandbox.
        if info.is_ours and not _has_runfiles(info.program):
            inputs += _executables(targets)
        else:
            programs += [target[DefaultInfo].files_to_run for target in targets]
    run(ctx, mnemonic, message, ctx.executable._builder, args, inputs, outputs, programs)

def run_jobs(ctx, go, target, runs, stubs, stdlib = True, asks_markers = False):
    """Declares KubeStage, and a KubeGen per job.

    Args:
        ctx: a context with JOB_ATTRS and `header`.
        go: rules_go's context.
        target: the settings of the builder's stage step, where they aren't those of Go files in the target's package.
        runs: what one_run returned. Each is one job, or as many as the target has `groups`.
        stubs: a StubsInfo with all that the tools may read, or what near_stubs returned.
        stdlib: False if the tools read no type of another package.
        asks_markers: True if the first run's tool is controller-gen, which can list its markers.

    Returns:
        A struct for check_jobs.
    """
    missing = depset([r.settings["tool"] for r in runs if not r.info.program]).to_list()
    problem = missing_tools(missing) if missing else getattr(ctx.attr, "problem", "")
    if problem:
        fail(problem)
    infos = [r.info for r in runs] * target.get("groups", 1)
    jobs = [declare(ctx, "jobs/{}".format(i)) for i in range(len(infos))]
    plans = [declare(ctx, "jobs/{}.plan".format(job.basename)) for job in jobs]
    gofmt = [f for f in go.sdk.tools.to_list() if f.basename in ["gofmt", "gofmt.exe"]][0]
    markers = [declare(ctx, "jobs/markers")] if asks_markers else []
    if markers:
        _run_tools(ctx, "KubeMarkers", "Listing controller-gen's markers for", step_args(ctx, "markers", {}, result = markers), gofmt, infos[:1], [], markers)
    archive = [ctx.file._reduced_stdlib] if stdlib else []
    usual = {"folder": ctx.label.package, "goarch": go.mode.goarch, "goos": go.mode.goos, "isGo": True, "year": getattr(ctx.attr, "header_year", "")}
    far = getattr(stubs, "far", [])
    if far:
        usual["far"] = platform(ctx, go.mode)
    args = step_args(ctx, "stage", usual | target | {"runs": [r.settings for r in runs]}, job = jobs, markers = markers, plan = plans, stdlib = archive)
    args.add_all(ctx.files.header, map_each = _named, format_each = "header=%s")
    for i, r in enumerate(runs):
        args.add_all(r.data, map_each = _named, format_each = "data{}=%s".format(i))
    args.add_all(stubs.entries, map_each = _stub_args)
    for entry in far:
        args.add_all(entry.srcs, format_each = "far={}=%s".format(",".join(entry.importpaths)))
    inputs = depset(archive + markers + ctx.files.header + [f for r in runs for f in r.data], transitive = [stubs.files])
    run(ctx, "KubeStage", "Staging Go types for", ctx.executable._builder, args, inputs, jobs + plans)

    results = [declare(ctx, "jobs/{}.result".format(job.basename)) for job in jobs]
    for job, info, result in zip(jobs, infos, results):
        message = "Running {} for".format(info.settings["tool"])
        _run_tools(ctx, "KubeGen", message, step_args(ctx, "run", {}, job = job, result = result), gofmt, [info], [job], [result])
    return struct(gofmt = gofmt, infos = infos, jobs = jobs, plans = plans, results = results)

def check_jobs(ctx, jobs, step, settings, outputs, inputs = [], add_args = None):
    """Declares KubeCheck. It has the tools too, since it repeats a run that failed.

    Args:
        ctx: the rule's context, with any `warnings`.
        jobs: what run_jobs returned.
        step: the builder's step that writes the outputs.
        settings: that step's settings.
        outputs: by role, a File, a list of Files or None.
        inputs: further Files that the step reads.
        add_args: a function that adds those to an Args object.
    """
    args = step_args(ctx, step, {"outputs": settings, "warnings": getattr(ctx.attr, "warnings", {})}, job = jobs.jobs, plan = jobs.plans, result = jobs.results)
    all_outputs = []
    for role, files in outputs.items():
        files = files if type(files) == "list" else [files] if files else []
        args.add_all(files, format_each = role + "=%s", expand_directories = False)
        all_outputs += files
    args.add_all(all_outputs[:1], format_each = "any_output=%s", expand_directories = False)
    if add_args:
        add_args(args)
    _run_tools(ctx, "KubeCheck", "Checking what was generated for", args, jobs.gofmt, jobs.infos, jobs.jobs + jobs.results + jobs.plans + inputs, all_outputs)
