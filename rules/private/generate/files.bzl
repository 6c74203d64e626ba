"""The rule behind go_generated_files: one run of a generator on several packages."""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule")
load(":core/actions.bzl", "declare")
load(":core/providers.bzl", "CopiesInfo", "GeneratorInfo")
load(":core/reduce.bzl", "STUB", "go_files", "merge", "stubs")
load(":generate/jobs.bzl", "HEADER_ATTRS", "JOB_ATTRS", "check_jobs", "importpaths", "one_run", "run_jobs")
load(":generate/package.bzl", "PackagesInfo", "near_archives")

def write_files(ctx, go, jobs, libraries, readers, imports = [], outs = {}, unlisted = []):
    """Declares KubeCheck for a rule that writes several files.

    Args:
        ctx: the rule's context.
        go: rules_go's context.
        jobs: what run_jobs returned.
        libraries: the fields of tools/internal/job/libraries' Config.
        readers: the libraries whose other generated files may declare what the output uses.
        imports: the libraries that the generator declares.
        outs: Files by their paths in the output folder. Without any, that folder is the output.
        unlisted: the Go files in the libraries' folders that aren't compiled.

    Returns:
        The output folder or None, and a PackagesInfo.
    """
    folder = None if outs else ctx.actions.declare_directory(ctx.label.name + "_/folder")
    merged = {path: declare(ctx, "merged/{}/zz_generated.merged.go".format(path)) for path in libraries["folders"]}
    generated = {r[GoArchive].data.importpath: [f for f in go_files(r[GoArchive].data.srcs) if not f.is_source] for r in readers}

    def add_args(args):
        args.add_all(unlisted, format_each = "unlisted=%s")
        for importpath, files in generated.items():
            args.add_all(files, format_each = "generated={}=%s".format(importpath))

    outputs = {"folder": folder, "merged": merged.values(), "out": outs.values()}
    platform = {"goarch": go.mode.goarch, "goos": go.mode.goos, "pure": bool(go.mode.pure), "tags": go.mode.tags}
    settings = {"libraries": libraries | {"platform": platform}, "outs": outs.keys()}
    check_jobs(ctx, jobs, "files", settings, outputs, unlisted + [f for files in generated.values() for f in files], add_args)
    return folder, PackagesInfo(importpath = libraries["importPath"], imports = imports, merged = merged)

def _importpath(ctx, folder):
    """Returns the output folder's import path. Unless that is given, it is worked out from one of `packages` in this repository."""
    if ctx.attr.importpath:
        return ctx.attr.importpath
    for library in ctx.attr.packages:
        importpath, package = library[GoArchive].data.importpath, library.label.package
        if library.label.workspace_name != ctx.label.workspace_name or "vendor" in package.split("/"):
            continue

        # Go up from the package until the folder is below.
        for _ in package.split("/"):
            if package and not (folder + "/").startswith(package + "/") and paths.basename(package) == paths.basename(importpath):
                importpath, package = paths.dirname(importpath), paths.dirname(package)
        if not package or (folder + "/").startswith(package + "/"):
            return (importpath + "/" + folder[len(package):].lstrip("/")).rstrip("/")
    if ctx.attr.libraries or "{importpath}" in " ".join(ctx.attr.generator[GeneratorInfo].settings["args"]):
        fail("none of packages shows the import path of {}\n  set importpath".format(folder or "the root folder"))
    return "workspace.invalid/" + folder if folder else "workspace.invalid"

def _go_generated_files_impl(ctx):
    go = go_context(ctx, maybe_needs_cc_toolchain = False)
    generator = ctx.attr.generator[GeneratorInfo]
    if generator.is_ours and generator.out:
        fail("{} writes a file into one package\n  list it in that package's go_kube_library".format(ctx.attr.generator.label))
    folder = "/".join([part for part in [ctx.label.package, ctx.attr.folder] if part])
    importpath = _importpath(ctx, folder)
    target = {"folder": folder, "handWritten": ctx.attr.hand_written, "importPath": importpath, "isGo": False, "packages": importpaths(ctx.attr.packages)}
    runs = [one_run(ctx.attr.generator, askedBy = ctx.attr.asked_by or None, flags = ctx.attr.flags)]
    jobs = run_jobs(ctx, go, target, runs, merge(STUB, ctx.attr.packages, [ctx.attr.generator]))

    importable = near_archives(ctx.attr.packages + ctx.attr.deps + generator.imports).keys() if ctx.attr.libraries else []
    libraries = {"folders": ctx.attr.libraries, "importPath": importpath, "importable": importable, "isListed": True}
    outs = dict(zip(ctx.attr.out_names, ctx.outputs.outs))
    built, packages = write_files(ctx, go, jobs, libraries, [], generator.imports, outs, [f for f in ctx.files.unlisted if f.is_source and not f.owner.workspace_name])
    files = [built] if built else outs.values()
    copies = {ctx.attr.folder or ".": built} if built else {paths.join(ctx.attr.folder, name): f for name, f in outs.items()}
    return [DefaultInfo(files = depset(files), runfiles = ctx.runfiles(files)), CopiesInfo(files = copies, in_use = generator.data), packages]

go_generated_files = go_rule(
    _go_generated_files_impl,
    doc = "Runs a generator once, on several packages.",
    attrs = JOB_ATTRS | HEADER_ATTRS | {
        "asked_by": attr.string_list(doc = "The markers whose values become the generator's `{values}`."),
        "deps": attr.label_list(doc = "Internal: the macro's deps, and a built-in generator's imports.", providers = [GoArchive]),
        "flags": attr.string_list(doc = "Further arguments, which go before the generator's own."),
        "folder": attr.string(doc = "Internal: the output folder's path in the package."),
        "generator": attr.label(doc = "Internal: the macro's generator.", mandatory = True, providers = [GeneratorInfo], aspects = [stubs]),
        "hand_written": attr.string_list(doc = "Internal: the paths of srcs in the output folder."),
        "importpath": attr.string(doc = "The import path of the output folder. Without it, the rule works that out from the import paths of `packages`."),
        "libraries": attr.string_list(doc = "Internal: the macro's libraries."),
        "out_names": attr.string_list(doc = "Internal: the path of each of outs in the output folder."),
        "outs": attr.output_list(doc = "Internal: the macro's outs, as labels."),
        "packages": attr.label_list(doc = "Internal: the macro's packages.", allow_empty = False, mandatory = True, providers = [GoArchive], aspects = [stubs]),
        "unlisted": attr.label_list(doc = "Internal: the Go files in the folders of libraries that aren't in srcs.", allow_files = True),
        "warnings": attr.string_dict(doc = "The [level](docs/checks.md#levels) of a warning, by its code or `all`: `off`, `warn` or `error`."),
    },
)
