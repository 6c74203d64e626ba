"""The target that copies outputs into the source tree, and the test that says when to run it."""

load(":core/providers.bzl", "CopiesInfo", "DocumentInfo")
load(":core/source_tree.bzl", "SOURCE_TREE_ATTRS", "launch", "source_tree_attrs")

def _path(ctx, name):
    return "/".join([part for part in [ctx.label.package, name] if part and part != "."]) or "."

def _launch(ctx, step):
    target = ctx.attr._target
    files, in_use = (target[CopiesInfo].files, target[CopiesInfo].in_use) if CopiesInfo in target else ({ctx.attr.copy_name: target[DocumentInfo].copy}, [])
    built = {_path(ctx, name): f for name, f in files.items()}
    return launch(
        ctx,
        step,
        built,
        # A file that is read or compiled is in use, whoever generated it.
        {_path(ctx, f.owner.name): f for f in ctx.files.copies if f.is_source and (f not in in_use or _path(ctx, f.owner.name) in built)},
        holds = ctx.attr.holds,
        inUse = [f.short_path for f in in_use if f.is_source],
        subpackages = [_path(ctx, name) for name in ctx.attr.subpackages],
        usualNames = ctx.attr.usual_names,
    )

def _write_impl(ctx):
    return _launch(ctx, "write")

def _write_test_impl(ctx):
    return _launch(ctx, "verify")

_ATTRS = SOURCE_TREE_ATTRS | {
    "copies": attr.label_list(doc = "The files that exist where copies may be.", allow_files = True),
    "copy_name": attr.string(doc = "The path in the package of a document's copy."),
    "holds": attr.string(
        doc = "What the outputs are. That decides which files may be overwritten, and which look like stale copies.",
        values = ["", "crd", "files", "helpers", "rbac", "webhook"],
    ),
    "subpackages": attr.string_list(doc = "The packages below this one, whose files the test can't read."),
    "usual_names": attr.string_list(doc = "The names of the other files that such a target writes, and so may have left behind."),
}

openapi_write = rule(_write_impl, doc = "Copies outputs into the source tree.", attrs = _ATTRS, executable = True)

openapi_write_test = rule(_write_test_impl, doc = "Fails if the copies in the source tree are stale or missing.", attrs = _ATTRS, test = True)

def write_back_targets(name, paths, kwargs, copy_name = None, holds = None, usual_names = []):
    """Adds `<name>_write` and `<name>_write_test`.

    Args:
        name: a target with CopiesInfo or DocumentInfo.
        paths: patterns for the copies, which may not exist yet, and for any that it had before.
        kwargs: that target's attributes.
        copy_name: the path of a document's copy.
        holds: what the outputs are.
        usual_names: the names of other files that such a target writes.
    """
    common = source_tree_attrs(name, kwargs) | {
        "copies": native.glob(paths, allow_empty = True),
        "copy_name": copy_name,
        "holds": holds,
        "subpackages": native.subpackages(include = ["**"], allow_empty = True) if holds == "files" else [],
        "usual_names": usual_names,
    }
    openapi_write(name = name + "_write", **common)
    common.pop("testonly", None)
    openapi_write_test(name = name + "_write_test", size = "small", **common)
