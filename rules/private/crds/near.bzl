"""Which packages get a KubeStub for a kube_crds."""

load(":core/providers.bzl", "StubsInfo")
load(":core/reduce.bzl", "STUB", "merge")

def near_stubs(packages):
    """Returns what a tool that reads only types needs of some packages and their dependencies.

    Types seldom lead to another module's package that none of these imports itself, and those are most of a program.
    So they get no KubeStub. KubeStage has their sources, and makes the few stubs that it needs.

    Args:
        packages: Go libraries with StubsInfo.

    Returns:
        A struct with `entries` and `files`, as a StubsInfo has, and with the entries of the others in `far`.
    """
    every = merge(STUB, packages)
    near = {entry.file: None for library in every.dep_levels[1].to_list() for entry in library[StubsInfo].own}

    # As everywhere, the first of several libraries with one import path counts.
    first = {entry.importpaths: entry for entry in reversed(every.entries.to_list())}
    entries, far = [], []
    for entry in reversed(first.values()):
        (far if getattr(entry, "srcs", None) and entry.file not in near else entries).append(entry)
    return struct(entries = entries, far = far, files = depset([entry.file for entry in entries] + [src for entry in far for src in entry.srcs]))
