"""Builds tools/server from the user's own k8s.io/apiextensions-apiserver."""

load("@rules_go//go:def.bzl", "GoArchive", "go_binary", "go_context", "go_rule", "new_go_info")
load("@server_modules//:problem.bzl", "PROBLEM")
load("//rules/private:core/reduce.bzl", "GO_CONTEXT_ATTRS")
load("//rules/private:generate/package.bzl", "near_archives")
load("//rules/private:generate/tools.bzl", "find_tool")

# These lead to all that the program imports, from other modules too.
_PACKAGES = ["apis/apiextensions/install", "apis/apiextensions/validation", "apiserver/schema/listtype"]

def _source_impl(ctx):
    if ctx.attr.problem:
        fail(ctx.attr.problem)
    go = go_context(ctx, importpath = "rules_go_openapi/server", maybe_needs_cc_toolchain = False)
    return [new_go_info(go, struct(), generated_srcs = ctx.files.srcs, deps = near_archives(ctx.attr.deps).values(), coverage_instrumented = False)]

_server_source = go_rule(
    _source_impl,
    doc = "The main package of the program.",
    attrs = GO_CONTEXT_ATTRS | {
        "deps": attr.label_list(doc = "Libraries that lead to its imports.", providers = [GoArchive]),
        "problem": attr.string(doc = "The error to fail with, in place of Bazel's own about a library that doesn't load."),
        "srcs": attr.label_list(doc = "Its files.", allow_files = [".go"]),
    },
)

def server_program(name, srcs):
    """Declares the program, if the root module has the tool.

    Args:
        name: the program's name.
        srcs: its files.
    """
    tool = find_tool("apiextensions-apiserver")
    if tool:
        deps = [] if PROBLEM else [Label(tool).relative("//pkg/" + package) for package in _PACKAGES]
        _server_source(name = name + "_main", srcs = srcs, deps = deps, problem = PROBLEM, tags = ["manual"])
        go_binary(name = name, embed = [name + "_main"], gc_linkopts = ["-s", "-w"], tags = ["manual"], visibility = ["//visibility:public"])
