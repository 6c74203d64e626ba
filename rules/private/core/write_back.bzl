"""The target that copies outputs into the source tree, and the test that says when to run it."""

load(":core/providers.bzl", "CRDsInfo", "CopiesInfo", "DocumentInfo")
load(":core/source_tree.bzl", "SOURCE_TREE_ATTRS", "launch", "source_tree_attrs")

def _path(ctx, name):
    if name.startswith("//"):
        return name.removeprefix("//")
    return "/".join([part for part in [ctx.label.package, name] if part and part != "."]) or "."

def _outputs(ctx):
    """Returns what CopiesInfo has, for any target."""
    target = ctx.attr._target
    if CopiesInfo in target:
        return target[CopiesInfo].files, target[CopiesInfo].in_use
    sources = target[CRDsInfo].sources.to_list() if CRDsInfo in target else []
    return {ctx.attr.copy_name: target[DocumentInfo].copy}, sources

def _launch(ctx, step):
    files, in_use = _outputs(ctx)
    built = {_path(ctx, name): f for name, f in files.items()}
    return launch(
        ctx,
        step,
        built,
        # A file that the target reads or compiles is no stale copy, even if it looks generated.
        {_path(ctx, f.owner.name): f for f in ctx.files.copies if f.is_source and (f not in in_use or _path(ctx, f.owner.name) in built)},
        buildFile = _path(ctx, ctx.files.copies[0].owner.name) if ctx.attr.reads_workspace else "",
        choices = [{"folder": folder, "globs": globs} for folder, globs in ctx.attr.folders.items()],
        holds = ctx.attr.holds,
        inUse = [f.short_path for f in in_use if f.is_source],
        subpackages = [_path(ctx, name) for name in ctx.attr.subpackages],
        usualNames = ctx.attr.usual_names,
    )

def _write_impl(ctx):
    # Writing waits for the checks on CRDs, so that one which the server refuses never reaches a chart. That blocks no fix,
    # since none of those checks is fixed by writing back.
    checks = ctx.attr._target[CRDsInfo].validation if CRDsInfo in ctx.attr._target else []
    return _launch(ctx, "write") + [OutputGroupInfo(_validation = checks)]

def _write_test_impl(ctx):
    return _launch(ctx, "verify")

_ATTRS = SOURCE_TREE_ATTRS | {
    "copies": attr.label_list(doc = "The files that exist where copies may be.", allow_files = True),
    "copy_name": attr.string(doc = "The path in the package of a document's copy."),
    "folders": attr.string_list_dict(doc = "For CRDs: globs of file names, by the path in the workspace of the folder that gets them."),
    "holds": attr.string(
        doc = "What the outputs are. That decides which files may be overwritten, and which look like stale copies.",
        values = ["", "crd", "files", "helpers", "rbac", "schemas", "webhook"],
    ),
    "reads_workspace": attr.bool(doc = "True if the test must find the copies itself. Then copies has the BUILD file, which shows the way."),
    "subpackages": attr.string_list(doc = "The packages below this one, whose files the test can't read."),
    "usual_names": attr.string_list(doc = "The names of the other files that such a target writes, and so may have left behind."),
}

openapi_write = rule(_write_impl, doc = "Copies outputs into the source tree.", attrs = _ATTRS, executable = True)

openapi_write_test = rule(_write_test_impl, doc = "Fails if the copies in the source tree are stale or missing.", attrs = _ATTRS, test = True)

def write_back_targets(name, paths, kwargs, copy_name = None, holds = None, usual_names = [], folders = {}):
    """Adds `<name>_write` and `<name>_write_test`.

    Args:
        name: a target with CopiesInfo or DocumentInfo.
        paths: patterns for the copies, which may not exist yet, and for any that it had before. None if some are outside the package.
        kwargs: that target's attributes.
        copy_name: the path of a document's copy.
        holds: what the outputs are.
        usual_names: the names of other files that such a target writes.
        folders: the copies of a folder of CRDs.
    """
    common = source_tree_attrs(name, kwargs) | {
        "copies": native.glob(["BUILD", "BUILD.bazel"] if paths == None else paths, allow_empty = True),
        "copy_name": copy_name,
        "folders": folders,
        "holds": holds,
        "reads_workspace": paths == None,
        "subpackages": native.subpackages(include = ["**"], allow_empty = True) if holds == "files" else [],
        "usual_names": usual_names,
    }
    openapi_write(name = name + "_write", **common)
    common.pop("testonly", None)
    if paths == None:
        # Bazel doesn't know what this test reads, so it must neither sandbox it nor keep its result.
        common["tags"] = depset(common.get("tags", []) + ["external", "local"]).to_list()
    openapi_write_test(name = name + "_write_test", size = "small", **common)
