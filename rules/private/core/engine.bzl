"""The flag //rules:engine."""

EngineInfo = provider(
    doc = "Which engine writes definitions.",
    fields = {"upstream": "True for the user's own openapi-gen, and False for the one that is linked into our tools."},
)

def _engine_flag_impl(ctx):
    if ctx.build_setting_value not in ["builtin", "upstream"]:
        fail("engine must be builtin or upstream; got " + repr(ctx.build_setting_value))
    return [EngineInfo(upstream = ctx.build_setting_value == "upstream")]

engine_flag = rule(
    _engine_flag_impl,
    doc = "A string flag that keeps its value in the exec configuration. That needs `scope`, which older skylibs' string_flag lacks.",
    build_setting = config.string(flag = True),
    attrs = {"scope": attr.string(doc = "Bazel reads this. `universal` reaches the libraries that openapi_spec builds as tools.")},
)
