"""The target that copies outputs into the source tree, and the test that says when to run it."""

load(":core/providers.bzl", "DocumentInfo", "GeneratedGoInfo")
load(":core/source_tree.bzl", "SOURCE_TREE_ATTRS", "launch", "source_tree_attrs")

def _by_path(ctx, files):
    return {"/".join([p for p in [ctx.label.package, ctx.attr.copy_name or f.basename] if p]): f for f in files}

def _built(ctx):
    target = ctx.attr._target
    return _by_path(ctx, target[GeneratedGoInfo].files if GeneratedGoInfo in target else [target[DocumentInfo].copy])

def _write_impl(ctx):
    return launch(ctx, "write", _built(ctx))

def _write_test_impl(ctx):
    return launch(ctx, "verify", _built(ctx), _by_path(ctx, ctx.files.copies))

_ATTRS = SOURCE_TREE_ATTRS | {"copy_name": attr.string(doc = "The copy's path in the package, if not the output's name.")}

openapi_write = rule(_write_impl, doc = "Copies outputs into the source tree.", attrs = _ATTRS, executable = True)

openapi_write_test = rule(
    _write_test_impl,
    doc = "Fails if the copies in the source tree are stale or missing.",
    attrs = _ATTRS | {"copies": attr.label_list(doc = "The copies that exist.", allow_files = True)},
    test = True,
)

def write_back_targets(name, paths, kwargs, copy_name = None):
    """Adds `<name>_write` and `<name>_write_test`.

    Args:
        name: a target with GeneratedGoInfo or DocumentInfo.
        paths: the copies, which may not exist yet.
        kwargs: that target's attributes.
        copy_name: the path of the one copy, if it isn't named after the output.
    """
    common = source_tree_attrs(name, kwargs) | {"copy_name": copy_name}
    openapi_write(name = name + "_write", **common)
    common.pop("testonly", None)
    openapi_write_test(name = name + "_write_test", copies = native.glob(paths, allow_empty = True), size = "small", **common)
