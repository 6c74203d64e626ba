"""One generated package of a go_kube_clients, as a Go library."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule", "new_go_info")
load(":core/reduce.bzl", "GO_CONTEXT_ATTRS", "MAX_IMPORT_DISTANCE")

ClientsInfo = provider(doc = "What a go_kube_clients gives its libraries.", fields = {"merged": "dict[string, File]: by folder, its files as one."})

# `compilers` has this name because rules_go's packages driver follows it.
GENTYPE_ATTRS = {
    "compilers": attr.label_list(doc = "Internal: libraries that lead to client-go's gentype, if there is one. Only that is compiled.", providers = [GoArchive]),
}

def near_archives(libraries, to_gentype = []):
    """Returns the GoArchives of some libraries and of those that generated code may import through them.

    Args:
        libraries: a list of Targets.
        to_gentype: Targets of which only client-go's gentype counts, if they import it.

    Returns:
        A dict by import path, nearest first.
    """
    found, level = {}, [library[GoArchive] for library in libraries]
    level += [dep for library in to_gentype for dep in library[GoArchive].direct if dep.data.importpath == "k8s.io/client-go/gentype"]
    for _ in range(MAX_IMPORT_DISTANCE):
        new = {archive.data.importpath: archive for archive in reversed(level) if archive.data.importpath not in found}
        found |= new
        level = [dep for archive in new.values() for dep in archive.direct]
    return found

def _client_library_impl(ctx):
    go = go_context(ctx, importpath = ctx.attr.importpath, maybe_needs_cc_toolchain = False)
    srcs = [ctx.attr.clients[ClientsInfo].merged[ctx.attr.folder]] + ctx.files.srcs
    info = new_go_info(go, struct(), generated_srcs = srcs, deps = near_archives(ctx.attr.deps, ctx.attr.compilers).values(), coverage_instrumented = False)
    archive = go.archive(go, info)
    return [info, archive, DefaultInfo(files = depset([archive.data.export_file])), OutputGroupInfo(compilation_outputs = [archive.data.file])]

go_client_library = go_rule(
    _client_library_impl,
    doc = "Compiles one generated package.",
    attrs = GO_CONTEXT_ATTRS | GENTYPE_ATTRS | {
        "clients": attr.label(doc = "The rule that generates it.", providers = [ClientsInfo]),
        "deps": attr.label_list(doc = "Libraries that lead to all that it imports.", providers = [GoArchive]),
        "folder": attr.string(doc = "Its path in the output folder."),
        "importpath": attr.string(doc = "Its import path."),
        "srcs": attr.label_list(doc = "Its hand-written files.", allow_files = [".go"]),
    },
)
