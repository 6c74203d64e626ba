"""Explains the gazelle_override that tools/server needs. Bazel's own error names a repository that the user never heard of."""

load("@gazelle//:go_tools.bzl", "GO_TOOLS")

_TOOL_REPOSITORY = "io_k8s_apiextensions_apiserver"

_PROBLEM = """the API server's validation imports konnectivity-client, whose BUILD files would compile its .proto files again
  add this to MODULE.bazel:

go_deps.gazelle_override(
    build_file_generation = "clean",
    directives = ["gazelle:proto disable_global"],
    path = "sigs.k8s.io/apiserver-network-proxy/konnectivity-client",
)
"""

def _server_modules_impl(ctx):
    lacks_override = ctx.attr.build_file and "go_proto_library(" in ctx.read(ctx.attr.build_file)
    ctx.file("BUILD.bazel", "")
    ctx.file("problem.bzl", "PROBLEM = {}\n".format(repr(_PROBLEM if lacks_override else "")))

_server_modules = repository_rule(_server_modules_impl, attrs = {"build_file": attr.label(doc = "The BUILD file that shows whether the override is there.")})

def server_modules(name, labels):
    """Declares the repository, which is fetched only if the server's validation is built.

    Args:
        name: its name.
        labels: the root module's tools.set, by tool name.
    """
    tool = str((GO_TOOLS | labels).get("apiextensions-apiserver", ""))

    # The user's use_repo needn't have that module, so its canonical name is made from the tool's.
    start, is_from_go_deps, _ = tool.partition(_TOOL_REPOSITORY + "//")
    build_file = Label(start + "io_k8s_sigs_apiserver_network_proxy_konnectivity_client//proto/client:BUILD.bazel") if is_from_go_deps else None
    _server_modules(name = name, build_file = build_file)
