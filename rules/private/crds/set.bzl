"""The rule behind kube_crd_set: sources -> KubeCRDRead -> KubeCRDEdit, per job -> KubeCRDSet."""

load(":core/actions.bzl", "declare", "run", "step_args")
load(":core/providers.bzl", "CRDsInfo", "DocumentInfo")
load(":crds/feeders.bzl", "may_hold_crds")
load(":crds/judge.bzl", "JUDGE_ATTRS", "judge", "shown_folder")
load(":crds/sources.bzl", "SourcesInfo")
load(":generate/tools.bzl", "check_program", "missing_tools", "with_locations")

# Analysis can't see how many API groups a folder or a bundle has, so a set with edits gets at least this many jobs.
_FEWEST_JOBS = 8

def _shown(file):
    return (file.path if file.is_source else "bazel-bin/" + file.short_path) + "\t" + file.path

def _staged(file):
    return file.short_path + "\t" + file.path

def _text(label):
    return str(label) if label.workspace_name else str(label).lstrip("@")

def _read(ctx, jobs):
    edits = [{"expression": expression, "glob": glob} for glob, expressions in ctx.attr.edits.items() for expression in expressions]
    plan, inputs, sources = declare(ctx, "jobs/plan"), [], ctx.attr._sources[SourcesInfo].files
    args = step_args(ctx, "share", {"edits": edits, "labels": [_text(label) for label in sources]}, job = jobs, plan = plan)
    for i, files in enumerate(sources.values()):
        args.add_all(files, map_each = _shown, format_each = "src{}=%s".format(i), expand_directories = False)
        inputs += files
    run(ctx, "KubeCRDRead", "Reading the CRDs of", ctx.executable._document, args, inputs, jobs + [plan])
    return plan

def _run_program(ctx, mnemonic, message, step, program, settings, inputs, outputs):
    """Declares an action that starts a program of the user's, if there is one. inputs and outputs hold lists of Files, by role."""
    args = step_args(ctx, step, settings | {"env": [name + "=" + value for name, value in ctx.attr.env.items()]}, **inputs)
    for role, files in outputs.items():
        args.add_all(files, format_each = role + "=%s", expand_directories = False)
    data, programs = [], []
    if program:
        check_program(program)
        data, programs = ctx.files.data, [program[DefaultInfo].files_to_run]
        args.add(programs[0].executable, format = "program=%s").add_all(data, map_each = _staged, format_each = "data=%s")
    flat = lambda roles: [f for files in roles.values() for f in files]
    run(ctx, mnemonic, message, ctx.executable._document, args, flat(inputs) + data, flat(outputs), programs)

def _set_impl(ctx):
    missing = (["yq"] if ctx.attr.edits and not ctx.attr.yq else []) + ([ctx.attr.tool_name] if ctx.attr.tool_name and not ctx.attr.program else [])
    if missing:
        fail(missing_tools(missing))
    if ctx.attr.program and not [arg for arg in ctx.attr.args if "{out}" in arg]:
        fail("args has no {out}\n  tell the tool to write its CRDs into that folder")
    if not ctx.attr.program and (ctx.attr.args or ctx.attr.in_folder):
        fail("args and in_folder are for a tool\n  set tool, or remove them")
    fed = ctx.attr._sources[SourcesInfo].fed
    jobs = [declare(ctx, "jobs/{}".format(i)) for i in range(max(_FEWEST_JOBS, fed.groups + len(ctx.attr.edits)) if ctx.attr.edits else 0)]
    plan = _read(ctx, jobs)
    results = [declare(ctx, "jobs/{}.result".format(job.basename)) for job in jobs]
    for job, result in zip(jobs, results):
        _run_program(ctx, "KubeCRDEdit", "Running yq for", "edit", ctx.attr.yq, {"name": "yq"}, {"job": [job]}, {"result": [result]})

    out, folder = ctx.actions.declare_file(ctx.label.name + ".yaml"), ctx.actions.declare_directory(ctx.label.name + "_/folder")
    judged = declare(ctx, "jobs/set")
    _run_program(ctx, "KubeCRDSet", "Writing the CRDs of", "set", ctx.attr.program, {
        "args": [with_locations(ctx, arg, "{}") for arg in ctx.attr.args],
        "folder": shown_folder(folder),
        "inFolder": ctx.attr.in_folder,
        "label": _text(ctx.label),
        "name": ctx.attr.tool_name or (_text(ctx.attr.program.label) if ctx.attr.program else ""),
        "warnings": ctx.attr.warnings,
    }, {"plan": [plan], "result": results}, {"folder": [folder], "out": [out], "set": [judged]})
    validation = judge(ctx, folder, [struct(generated = fed.generated.to_list(), set = judged)])
    return [
        DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out])),
        CRDsInfo(
            # A testonly set is a fixture, so //:api_diff must not compare it in place of its feeders.
            feeders = depset() if ctx.attr.testonly else fed.feeders,
            generated = fed.generated,
            groups = fed.groups,
            is_written_back = ctx.attr.written_back,
            sources = depset([f for f in ctx.files.data if may_hold_crds(f)], transitive = [fed.sources]),
            validation = validation,
        ),
        DocumentInfo(copy = folder, dumps = [], file = out),
        OutputGroupInfo(folder = [folder], _validation = validation),
    ]

def _sources(sources):
    return Label(sources)

kube_crd_set = rule(
    _set_impl,
    doc = "Gathers CRDs from any source, and edits them.",
    attrs = JUDGE_ATTRS | {
        "args": attr.string_list(doc = "The arguments of `tool`. They may have `{in}`, `{out}` and `$(location)`."),
        "data": attr.label_list(doc = "Other files that yq or `tool` reads. Both start in a copy of the workspace that has only these files.", allow_files = True),
        "edits": attr.string_list_dict(doc = "Internal: the macro's edits."),
        "env": attr.string_dict(doc = "Environment variables for yq and `tool`. They get none from your shell."),
        "in_folder": attr.string(doc = "Internal: the macro's in_folder, as a path in the workspace."),
        "program": attr.label(doc = "Internal: the macro's tool, if that was found.", cfg = "exec", allow_files = True),
        "sources": attr.string(doc = "Internal: the canonical label of _sources."),
        "tool_name": attr.string(doc = "Internal: the macro's tool, if that is a name."),
        "warnings": attr.string_dict(doc = "The [level](docs/checks.md#levels) of a warning, by its code or `all`: `off`, `warn` or `error`."),
        "written_back": attr.bool(doc = "Internal: the macro has write_back."),
        "yq": attr.label(doc = "Internal: the user's yq, if there are edits.", cfg = "exec", allow_files = True),

        # What feeds a set isn't judged by itself, and Bazel skips the validations of an implicit dependency.
        "_sources": attr.label(doc = "The target with the macro's srcs.", default = _sources),
    },
)
