"""The rule behind kube_crds, kube_rbac and kube_webhooks."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule")
load(":core/actions.bzl", "declare", "run", "step_args")
load(":core/providers.bzl", "CRDsInfo", "DocumentInfo", "GeneratorInfo", "StubsInfo")
load(":core/reduce.bzl", "STUB", "merge", "stubs")
load(":crds/judge.bzl", "JUDGE_ATTRS", "judge")
load(":crds/near.bzl", "near_stubs")
load(":generate/jobs.bzl", "JOB_ATTRS", "check_jobs", "importpaths", "one_run", "run_jobs")

def _crds_info(ctx, jobs, parts, folder):
    """Declares KubeCRDOrigins and the checks, for each job."""
    generated = []
    for job, plan, part in zip(jobs.jobs, jobs.plans, parts):
        origins = declare(ctx, "jobs/{}.origins".format(job.basename))
        run(ctx, "KubeCRDOrigins", "Reading the Go types of", ctx.executable._builder, step_args(ctx, "origins", {}, job = job, origins = origins, plan = plan), [job, plan], [origins])
        generated.append(struct(origins = origins, part = part))
    return CRDsInfo(
        feeders = depset(),
        generated = depset(generated),
        groups = len(parts),
        is_written_back = ctx.attr.written_back,
        sources = depset(),
        validation = judge(ctx, folder, [struct(generated = [g], set = None) for g in generated]),
    )

def _manifests_impl(ctx):
    go = go_context(ctx, maybe_needs_cc_toolchain = False)
    packages, is_crd = importpaths(ctx.attr.packages), ctx.attr.generator == "crd"

    # YEAR stays in the header, for controller-gen's own option `year` to replace. The YAML never names its folder or import
    # path, so those are placeholders.
    target = {"folder": "", "importPath": "workspace.invalid", "isGo": False, "packages": packages, "year": "YEAR"}
    if is_crd:
        # One job per parent folder usually means one per group. If a group spans folders, KubeStage merges their
        # jobs and leaves the spare ones empty.
        target["groups"] = len({path.rpartition("/")[0]: None for path in packages})

    # RBAC and webhooks come from comments alone, so they wait for no dependency.
    own = [entry for p in ctx.attr.packages for entry in p[StubsInfo].own]
    needed = near_stubs(ctx.attr.packages) if is_crd else merge(STUB, [], own = own)
    jobs = run_jobs(ctx, go, target, [one_run(ctx.attr.declaration, flags = ctx.attr.options)], needed, stdlib = is_crd, asks_markers = True)

    # A written-back copy may have the name of the default output.
    out = declare(ctx, ctx.label.name + ".yaml") if ctx.attr.unlabelled else ctx.actions.declare_file(ctx.label.name + ".yaml")
    folder = ctx.actions.declare_directory(ctx.label.name + "_/folder") if is_crd else None
    metadata = ctx.attr.declaration[GeneratorInfo].metadata
    add_metadata = lambda args: args.add_all(metadata, format_each = "metadata=%s")
    parts = [declare(ctx, "jobs/{}.part".format(job.basename)) for job in jobs.jobs if is_crd]
    check_jobs(ctx, jobs, "manifests", {"version": ctx.attr.tool_version}, {"folder": folder, "out": out, "part": parts}, metadata, add_metadata)
    crds = _crds_info(ctx, jobs, parts, folder) if is_crd else None
    return [
        DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out])),
        DocumentInfo(copy = folder or out, dumps = [], file = out),
        OutputGroupInfo(folder = [folder] if folder else [], _validation = crds.validation if crds else []),
    ] + ([crds] if crds else [])

kube_manifests = go_rule(
    _manifests_impl,
    doc = "Runs one of controller-gen's generators.",
    attrs = JOB_ATTRS | JUDGE_ATTRS | {
        "declaration": attr.label(doc = "Internal: the built-in generator.", providers = [GeneratorInfo]),
        "generator": attr.string(doc = "Internal: controller-gen's name for it, by which //:api_diff finds CRDs.", values = ["crd", "rbac", "webhook"]),
        "header": attr.label(
            doc = """A file of YAML comments to put at the top of each file. For a file of this package, the option
            `headerFile=<path>` does the same. As in controller-gen, `YEAR` becomes the option `year`, or else nothing.""",
            allow_single_file = True,
        ),
        "options": attr.string_list(doc = "Internal: the macro's options, each as name=value."),
        "packages": attr.label_list(doc = "The Go libraries to read. They may be external.", allow_empty = False, providers = [GoArchive], aspects = [stubs]),
        "tool_version": attr.string(
            doc = """The version for each CRD's annotation, if `go_deps` doesn't build your controller-gen. Without it, the version
            is that of the tool's module. Only CRDs have this annotation.""",
        ),
        "unlabelled": attr.bool(doc = "Internal: the output's usual path belongs to its written-back copy."),
        "warnings": attr.string_dict(doc = "The [level](docs/checks.md#levels) of a warning, by its code or `all`: `off`, `warn` or `error`."),
        "written_back": attr.bool(doc = "Internal: the macro has write_back."),
    },
)
