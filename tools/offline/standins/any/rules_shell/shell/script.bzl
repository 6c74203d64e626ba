"""Stand-in: runs a script in place, which is all that Gazelle's runner needs."""

def _script_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = out, target_file = ctx.files.srcs[0], is_executable = True)
    targets = ctx.attr.srcs + ctx.attr.data + ctx.attr.deps
    runfiles = ctx.runfiles(ctx.files.srcs + ctx.files.data).merge_all([t[DefaultInfo].default_runfiles for t in targets])
    return [
        DefaultInfo(executable = out, runfiles = runfiles),
        RunEnvironmentInfo({k: ctx.expand_location(v, ctx.attr.data) for k, v in ctx.attr.env.items()}),
    ]

def script_rule(**kwargs):
    return rule(
        implementation = _script_impl,
        attrs = {
            "data": attr.label_list(doc = "Run-time files.", allow_files = True),
            "deps": attr.label_list(doc = "Shell libraries."),
            "env": attr.string_dict(doc = "Run-time environment."),
            "srcs": attr.label_list(doc = "The script.", allow_files = True),
            "use_bash_launcher": attr.bool(doc = "Ignored."),
        },
        **kwargs
    )
