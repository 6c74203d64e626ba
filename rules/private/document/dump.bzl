"""Builds the program that prints one library's definitions.

Each library gets its own. A go_openapi_library with srcs is compiled apart from the go_library that
embeds it, and one program can't link two copies of a package.
"""

load("@rules_go//go:def.bzl", "GoArchive", "GoInfo", "go_binary", "go_context", "go_rule", "new_go_info")
load(":core/actions.bzl", "BUILDER", "declare", "run", "step_args", "tool_attr")
load(":core/providers.bzl", "CopiesInfo", "GeneratedGoInfo")
load(":core/reduce.bzl", "GO_CONTEXT_ATTRS")
load(":core/side_targets.bzl", "hidden_attrs")
load(":openapi/attrs.bzl", "RUNTIME")
load(":openapi/providers.bzl", "GoOpenAPIInfo")

_BIND = """package main

import library {}

func init() {{ getDefinitions = library.GetOpenAPIDefinitions }}
"""

def _alone(ctx, go, library):
    """Compiles only the definitions file, so that the program waits for none of the package's dependencies."""
    if GoOpenAPIInfo not in library:
        fail("compile_alone needs the definitions file of {}\n  list its go_openapi_library instead".format(library.label))
    definitions, out = library[GeneratedGoInfo].compiled[0], declare(ctx, "definitions.go")
    args = step_args(ctx, "alone", {}, definitions = definitions, out = out)
    run(ctx, "OpenAPIAlone", "Checking the imports of the definitions for", ctx.executable._builder, args, [definitions], [out])
    deps = [t[GoArchive] for t in ctx.attr._runtime]
    return go.archive(go, new_go_info(go, struct(), name = ctx.label.name + "_library", importpath = "rules_go_openapi/definitions", generated_srcs = [out], deps = deps, coverage_instrumented = False))

def _archive(ctx, go):
    library = ctx.attr.library
    if GoOpenAPIInfo in library and not library[GoOpenAPIInfo].has_definitions:
        fail("{} has definitions = False, so it has nothing for a document".format(library.label))
    if ctx.attr.alone:
        return _alone(ctx, go, library)
    if GoArchive in library:
        return library[GoArchive]
    if GoOpenAPIInfo not in library:
        fail("{} is neither a go_openapi_library nor a Go library".format(library.label))
    parts = [library] + library[GoOpenAPIInfo].beside
    generated = [f.basename for t in parts for f in t[CopiesInfo].files.values()]
    srcs = [f for f in library[GeneratedGoInfo].srcs if f.basename not in generated]
    return go.archive(go, new_go_info(
        go,
        struct(),
        name = ctx.label.name + "_library",
        importpath = library[GoInfo].importpath,
        generated_srcs = srcs + [f for t in parts for f in t[GeneratedGoInfo].compiled],
        deps = [dep for t in parts for dep in t[GoInfo].deps],
        coverage_instrumented = False,
    ))

def _dump_source_impl(ctx):
    go = go_context(ctx, importpath = "rules_go_openapi/dump", maybe_needs_cc_toolchain = False)
    archive = _archive(ctx, go)
    bind = ctx.actions.declare_file(ctx.label.name + ".go")
    ctx.actions.write(bind, _BIND.format(json.encode(archive.data.importpath)))

    # The library's own kube-openapi comes first, since the types must match.
    common = [a for a in archive.direct if a.data.importpath == "k8s.io/kube-openapi/pkg/common"]
    spec = [a for c in common for a in c.direct if a.data.importpath == "k8s.io/kube-openapi/pkg/validation/spec"]
    deps = [archive] + common + spec + [t[GoArchive] for t in ctx.attr._runtime]
    return [new_go_info(go, struct(), generated_srcs = [ctx.file._main, bind], deps = deps, coverage_instrumented = False)]

_dump_source = go_rule(
    _dump_source_impl,
    doc = "The main package of the program.",
    attrs = GO_CONTEXT_ATTRS | {
        "alone": attr.bool(doc = "Whether to compile the definitions file without its package."),
        "library": attr.label(doc = "The library with GetOpenAPIDefinitions.", mandatory = True, providers = [GoInfo]),
        "_builder": tool_attr(BUILDER, "The program behind OpenAPIAlone."),
        "_main": attr.label(doc = "The program's source.", default = "//tools/dump:main.go", allow_single_file = True),
        "_runtime": attr.label_list(doc = "What the program imports.", default = RUNTIME),
    },
)

def dump_program(name, library, kwargs, alone = False, **overrides):
    hidden = hidden_attrs(kwargs)
    _dump_source(name = name + "_main", alone = alone, library = library, **hidden)

    # Link without debug information, which takes a third of the link's time.
    go_binary(name = name, embed = [name + "_main"], gc_linkopts = ["-s", "-w"], **(hidden | overrides))
