"""The target that copies outputs into the source tree, and the test that says when to run it."""

load(":core/providers.bzl", "DocumentInfo", "GeneratedGoInfo")
load(":core/source_tree.bzl", "SOURCE_TREE_ATTRS", "launch", "source_tree_attrs")

def _path(ctx, name):
    return "/".join([part for part in [ctx.label.package, name] if part and part != "."]) or "."

def _launch(ctx, step):
    target = ctx.attr._target
    files, srcs = (target[GeneratedGoInfo].files, target[GeneratedGoInfo].srcs) if GeneratedGoInfo in target else ([target[DocumentInfo].copy], [])
    built = {_path(ctx, ctx.attr.copy_name or f.basename): f for f in files}

    # A file that is compiled is in use, whoever generated it.
    nearby = {_path(ctx, f.owner.name): f for f in ctx.files.copies if f not in srcs or _path(ctx, f.owner.name) in built}
    return launch(ctx, step, built, nearby, ctx.attr.holds)

def _write_impl(ctx):
    return _launch(ctx, "write")

def _write_test_impl(ctx):
    return _launch(ctx, "verify")

_ATTRS = SOURCE_TREE_ATTRS | {
    "copies": attr.label_list(doc = "The files that exist where copies may be.", allow_files = True),
    "copy_name": attr.string(doc = "The copy's path in the package, if not the output's name."),
    "holds": attr.string(
        doc = "What the outputs are. That decides which files may be overwritten, and which look like stale copies.",
        values = ["", "clients", "crd", "helpers", "rbac", "webhook"],
    ),
}

openapi_write = rule(_write_impl, doc = "Copies outputs into the source tree.", attrs = _ATTRS, executable = True)

openapi_write_test = rule(_write_test_impl, doc = "Fails if the copies in the source tree are stale or missing.", attrs = _ATTRS, test = True)

def write_back_targets(name, paths, kwargs, copy_name = None, holds = None):
    """Adds `<name>_write` and `<name>_write_test`.

    Args:
        name: a target with GeneratedGoInfo or DocumentInfo.
        paths: patterns for the copies, which may not exist yet, and for any that it had before.
        kwargs: that target's attributes.
        copy_name: the path of the one copy, if it isn't named after the output.
        holds: what the outputs are.
    """
    common = source_tree_attrs(name, kwargs) | {"copies": native.glob(paths, allow_empty = True), "copy_name": copy_name, "holds": holds}
    openapi_write(name = name + "_write", **common)
    common.pop("testonly", None)
    openapi_write_test(name = name + "_write_test", size = "small", **common)
