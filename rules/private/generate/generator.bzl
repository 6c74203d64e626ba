"""go_generator: how to run a program on stubs. It runs nothing itself."""

load("@rules_go//go:def.bzl", "GoArchive")
load(":core/providers.bzl", "GeneratorInfo")
load(":generate/tools.bzl", "check_program", "program_attrs", "with_locations")

_ModuleInfo = provider(doc = "What is known of a tool's Go module.", fields = {"metadata": "list[File]: JSON files with its package URL."})

def _module_impl(_target, ctx):
    # go_deps gives each module a metadata target, which has its version. Bazel 7 calls the attribute applicable_licenses.
    targets = [t for name in ["applicable_licenses", "package_metadata"] for t in getattr(ctx.rule.attr, name, [])]
    return [_ModuleInfo(metadata = [f for t in targets for f in t[DefaultInfo].files.to_list() if f.basename.endswith(".package-metadata.json")])]

_module = aspect(_module_impl)

def _generator_impl(ctx):
    program, out = ctx.attr.program, ctx.attr.out
    for target in ([program] if program else []) + ctx.attr.path_tools:
        check_program(target)
    if "go" in [target[DefaultInfo].files_to_run.executable.basename.removesuffix(".exe") for target in ctx.attr.path_tools]:
        fail("path_tools can't have a go command: the tool gets one that lists its packages")
    if "/" in out:
        fail("out must be a file's name, without a folder; got " + repr(out))
    return [GeneratorInfo(
        data = ctx.files.data,
        imports = ctx.attr.deps,
        is_ours = ctx.attr.is_ours or ctx.label.workspace_name == Label("//generators").workspace_name,
        metadata = program[_ModuleInfo].metadata if program and _ModuleInfo in program else [],
        out = out,
        path_tools = ctx.attr.path_tools,
        program = program,
        settings = {
            # Only the action knows which folder the tool starts in, so it is the action that turns {file:...} into a path.
            "args": [with_locations(ctx, arg, "{{file:{}}}") for arg in ctx.attr.args],
            "checks": ctx.attr.checks,
            "ignoresTypeErrors": ctx.attr.ignores_type_errors,
            "mayWriteNothing": ctx.attr.may_write_nothing,
            "tool": ctx.attr.tool_name or program[DefaultInfo].files_to_run.executable.basename.removesuffix(".exe"),
            "usesDriver": ctx.attr.uses_driver,
        },
    )]

generator = rule(
    _generator_impl,
    doc = "Declares how to run a program on stubs.",
    attrs = {
        "args": attr.string_list(doc = "The program's arguments. They may have [placeholders](docs/generators.md#arguments), such as `{out}` and `{package}`."),
        "checks": attr.string_list(doc = "The names of the [built-in checks](docs/generators.md#checks) that know this tool's output."),
        "data": attr.label_list(doc = "Other files that the tool reads.", allow_files = True),
        # `deps` has this name because rules_go's packages driver and our aspects follow it.
        "deps": attr.label_list(doc = "Internal: the macro's imports.", providers = [GoArchive]),
        "ignores_type_errors": attr.bool(
            doc = """Set it if the tool goes on after type errors, as gengo and controller-gen do. The tool then reruns less often,
            since its stubs are smaller: they have no unexported function, and outside types and constants they keep only
            the comments that have a marker.""",
        ),
        "is_ours": attr.bool(doc = "Internal: it is a built-in generator with another program."),
        "may_write_nothing": attr.bool(doc = "Set it if a run that writes nothing is no error. A `go_kube_library` then gets a file with only a package clause."),
        "out": attr.string(doc = "The name of the one Go file that the tool writes. `go_kube_library` needs it."),
        "path_tools": attr.label_list(doc = "Other programs that the tool starts by name. They are put on its `PATH`.", cfg = "exec", allow_files = True),
        "program": attr.label(doc = "Internal: the macro's tool, if that was found.", cfg = "exec", allow_files = True, aspects = [_module]),
        "tool_name": attr.string(doc = "Internal: the macro's tool, if that is a name."),
        "uses_driver": attr.bool(
            doc = """Set it if the tool never reads a package's `Dir` from `go/packages`, which is true of gengo. The tool then gets
            a packages driver, so each load starts one process in place of three.""",
        ),
    },
)

def go_generator(name, tool, imports = [], **kwargs):
    """Declares how to run a program, for go_kube_library and go_generated_files.

    ```starlark
    go_generator(
        name = "stringer",
        args = ["-type={values}", "-output={out}"],
        out = "zz_generated.strings.go",
        tool = "stringer",
        visibility = ["//visibility:public"],
    )
    ```

    Args:
        name: the target's name.
        tool: the program: a binary target, an executable file, or [a tool's
            name](docs/generators.md#where-a-tool-comes-from).
        imports: the libraries that the output imports, beyond those that the input packages depend on.
        **kwargs: the attributes of the rule above.
    """
    generator(name = name, deps = imports, **(kwargs | program_attrs(tool)))
