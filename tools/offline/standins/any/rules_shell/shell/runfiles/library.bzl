"""Stand-in: puts runfiles.bash where scripts look for it."""

def _library_impl(ctx):
    links = {"bazel_tools/tools/bash/runfiles/runfiles.bash": ctx.file.src}
    return [DefaultInfo(runfiles = ctx.runfiles(root_symlinks = links))]

library = rule(_library_impl, attrs = {"src": attr.label(doc = "The script.", allow_single_file = True)})
