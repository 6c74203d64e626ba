"""One generated package of a go_generated_files or go_kube_clients, as a Go library."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule", "new_go_info")
load(":core/reduce.bzl", "GO_CONTEXT_ATTRS", "MAX_IMPORT_DISTANCE")
load(":core/side_targets.bzl", "common_attrs")

PackagesInfo = provider(
    doc = "What a rule that generates packages gives their libraries.",
    fields = {
        "importpath": "string: that of the output folder.",
        "imports": "list[Target]: the libraries that the generator declares.",
        "merged": "dict[string, File]: by folder, its files as one.",
    },
)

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

def _package_impl(ctx):
    generated = ctx.attr.generated[PackagesInfo]
    go = go_context(ctx, importpath = generated.importpath + "/" + ctx.attr.folder, maybe_needs_cc_toolchain = False)
    deps = near_archives(ctx.attr.deps + generated.imports, ctx.attr.compilers).values()
    info = new_go_info(go, struct(), generated_srcs = [generated.merged[ctx.attr.folder]] + ctx.files.srcs, deps = deps, coverage_instrumented = False)
    archive = go.archive(go, info)
    return [info, archive, DefaultInfo(files = depset([archive.data.export_file])), OutputGroupInfo(compilation_outputs = [archive.data.file])]

_go_generated_package = go_rule(
    _package_impl,
    doc = "Compiles one generated package.",
    attrs = GO_CONTEXT_ATTRS | GENTYPE_ATTRS | {
        "deps": attr.label_list(doc = "Libraries that lead to all that it imports.", providers = [GoArchive]),
        "folder": attr.string(doc = "Its path in the output folder."),
        "generated": attr.label(doc = "The rule that generates it.", providers = [PackagesInfo]),
        "importpath": attr.string(doc = "Its import path, for queries."),
        "library": attr.label_list(doc = "That rule's generator, so that rules_go's packages driver finds its imports."),
        "srcs": attr.label_list(doc = "Its hand-written files.", allow_files = [".go"]),
    },
)

def package_name(name, folder):
    """Returns the name of the library of a folder that a target generates. Gazelle knows this too."""
    return name + "_" + folder.replace("/", "_")

# buildifier: disable=unnamed-macro
def distinct(labels):
    return {native.package_relative_label(label): None for label in labels}.keys()

def check_srcs(srcs, folders):
    """Fails unless each of some hand-written files is in one of the generated folders."""
    for src in srcs:
        if src.rpartition("/")[0] not in folders:
            fail("srcs has {}, which is in none of the generated packages: {}".format(src, ", ".join(folders)))

def generated_package(name, folder, uses, deps, srcs, kwargs, **attrs):
    """Declares the library of one folder that a target generates.

    Args:
        name: that target's name.
        folder: the package's path in the output folder.
        uses: the other generated folders that it imports.
        deps: libraries that lead to all else that it imports.
        srcs: its hand-written files.
        kwargs: that target's attributes.
        **attrs: further attributes of the library.
    """
    _go_generated_package(
        name = package_name(name, folder),
        srcs = srcs,
        folder = folder,
        generated = name,
        importpath = kwargs["importpath"] + "/" + folder if kwargs.get("importpath") else None,
        deps = distinct([package_name(name, used) for used in uses] + deps),
        **(common_attrs(kwargs) | attrs)
    )
