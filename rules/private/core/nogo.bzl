"""Keeps nogo from reporting generated code, which the user can't change."""

load("@rules_go//go:def.bzl", "GoArchive")
load(":core/actions.bzl", "declare")

NOGO_ATTRS = {"_nogo_probe": attr.label(doc = "A library that has nogo's facts only if nogo is on.", default = "//rules/private:nogo_probe")}

def hide_from_nogo(ctx, files):
    """Returns what to compile in place of some generated Go files.

    nogo checks all files of the embedding library, so where it is on, these are copies with a nolint line.

    Args:
        ctx: the rule context, with NOGO_ATTRS.
        files: a list of Files.

    Returns:
        A list of Files, with the same names.
    """
    if not getattr(ctx.attr._nogo_probe[GoArchive].data, "facts_file", None):
        return files
    copies = [declare(ctx, "nolint/" + f.basename) for f in files]
    for f, copy in zip(files, copies):
        ctx.actions.expand_template(template = f, output = copy, substitutions = {"\npackage ": "\n//nolint:all\npackage "})
    return copies
