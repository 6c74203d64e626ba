"""The target that copies outputs into the source tree, and the test that says when to run it."""

load(":core/providers.bzl", "DocumentInfo", "GeneratedGoInfo")
load(":core/source_tree.bzl", "SOURCE_TREE_ATTRS", "launch", "source_tree_attrs")

def _path(ctx, name):
    return "/".join([part for part in [ctx.label.package, name] if part and part != "."]) or "."

def _built(ctx):
    target = ctx.attr._target
    files = target[GeneratedGoInfo].files if GeneratedGoInfo in target else [target[DocumentInfo].copy]
    return {_path(ctx, ctx.attr.copy_name or f.basename): f for f in files}

def _write_impl(ctx):
    return launch(ctx, "write", _built(ctx), folder = ctx.attr.folder)

def _write_test_impl(ctx):
    return launch(ctx, "verify", _built(ctx), {_path(ctx, f.owner.name): f for f in ctx.files.copies}, ctx.attr.folder)

_ATTRS = SOURCE_TREE_ATTRS | {
    "copy_name": attr.string(doc = "The copy's path in the package, if not the output's name."),
    "folder": attr.string(doc = "If the output is a folder, what it holds. That decides which other files in the copy are stale, and so removed.", values = ["", "clients", "crds"]),
}

openapi_write = rule(_write_impl, doc = "Copies outputs into the source tree.", attrs = _ATTRS, executable = True)

openapi_write_test = rule(
    _write_test_impl,
    doc = "Fails if the copies in the source tree are stale or missing.",
    attrs = _ATTRS | {"copies": attr.label_list(doc = "The copies that exist.", allow_files = True)},
    test = True,
)

def write_back_targets(name, paths, kwargs, copy_name = None, folder = None):
    """Adds `<name>_write` and `<name>_write_test`.

    Args:
        name: a target with GeneratedGoInfo or DocumentInfo.
        paths: patterns for the copies, which may not exist yet.
        kwargs: that target's attributes.
        copy_name: the path of the one copy, if it isn't named after the output.
        folder: if that copy is a folder, what it holds.
    """
    common = source_tree_attrs(name, kwargs) | {"copy_name": copy_name, "folder": folder}
    openapi_write(name = name + "_write", **common)
    common.pop("testonly", None)
    openapi_write_test(name = name + "_write_test", copies = native.glob(paths, allow_empty = True), size = "small", **common)
