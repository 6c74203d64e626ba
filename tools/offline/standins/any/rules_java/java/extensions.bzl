"""Stand-in: the repositories that Bazel's own module imports, left empty."""

def _empty_impl(ctx):
    ctx.file("BUILD")

_empty = repository_rule(_empty_impl)

def _toolchains_impl(_ctx):
    _empty(name = "local_jdk")
    _empty(name = "remote_java_tools")

toolchains = module_extension(_toolchains_impl)
