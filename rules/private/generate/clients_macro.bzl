"""go_kube_clients with a library for each package that it generates."""

load("//generators:clients.bzl", "CLIENT_FOLDERS")
load(":core/write_back.bzl", "write_back_targets")
load(":generate/built_in.bzl", "built_in", "library_labels", "missing_modules")
load(":generate/client_layout.bzl", "client_layout")
load(":generate/clients.bzl", _go_kube_clients = "go_kube_clients")
load(":generate/package.bzl", "check_srcs", "distinct", "generated_package")
load(":generate/tools.bzl", "find_tool")

def _gentype(repositories):
    """Returns the `deps` and `compilers` by which a library gets client-go's gentype."""
    if "k8s.io/client-go" in repositories:
        # A vendored copy has only what its user imports.
        return struct(deps = library_labels(repositories, ["k8s.io/client-go/gentype"]), compilers = [])

    # Kubernetes 1.30 has no gentype, so its label would fail there. This client is in every release, and imports gentype
    # where that exists.
    return struct(deps = [], compilers = library_labels(repositories, ["k8s.io/client-go/kubernetes/typed/authorization/v1"]))

_NO_GENTYPE = struct(deps = [], compilers = [])

def go_kube_clients(name, importpath, apis, srcs = [], deps = [], write_back = False, header_year = None, tools = {}, repositories = {}, **kwargs):
    """Generates typed clients as kube_codegen.sh's gen_client does, with a library for each package.

    ```starlark
    go_kube_clients(
        name = "clients",
        apis = ["//api/orders/v1:orders"],
        importpath = "example.com/shop/pkg/generated",
        with_watch = True,
    )
    ```

    The library of `listers/orders/v1` is then `:clients_listers_orders_v1`.

    Args:
        name: the target's name.
        importpath: the import path of the output folder.
        apis: the API libraries, each in a folder `<group>/<version>`. It must be a plain list, in which each comes after
            those that it imports. Gazelle orders your own libraries, and keeps the order that you give external ones.
        srcs: hand-written files in the generated packages, such as `<type>_expansion.go`.
        deps: the libraries that `srcs` and `applyconfig_externals` import.
        write_back: `True` adds `<name>_write` and `<name>_write_test`, which [keep copies in the source
            tree](docs/plain-go.md#writing-back). They also [remove or name](docs/plain-go.md#what-is-removed) stale
            generated files.
        header_year: what replaces `YEAR` in the header, as a string or a number. A header that has `YEAR` needs it.
        tools: the programs that this target's built-in generators run, by tool name. Each is a binary target or an
            executable file. To choose a program for all rules, use
            [`tools.set`](docs/generators.md#where-a-tool-comes-from).
        repositories: label prefixes by module path, for a [vendored](docs/layouts.md#vendored-apimachinery-and-client-go)
            `k8s.io/apimachinery` or `k8s.io/client-go`. `None` for a package's import path says that the vendored copy
            lacks that package.
        **kwargs: the attributes of the rule in clients.bzl. docs/clients.md lists them all.
    """
    if type(apis) != "list" or not apis:
        fail("apis must be a plain list with at least one library that has a +genclient type")
    kwargs = CLIENT_FOLDERS | {"importpath": importpath, "with_applyconfig": False, "with_watch": False} | kwargs
    for flag in ["applyconfig_externals", "lint_rules", "plural_exceptions"]:
        if type(kwargs.get(flag)) == "string":
            kwargs[flag] = kwargs[flag].split(",")
    o = struct(**kwargs)
    group_versions = ["/".join(native.package_relative_label(api).package.split("/")[-2:]) for api in apis]
    if len(depset([gv.lower() for gv in group_versions]).to_list()) < len(apis) or [gv for gv in group_versions if "/" not in gv]:
        fail("each of apis must be in a folder <group>/<version> of its own, which names its client; got {}".format(group_versions))
    layout = client_layout(group_versions, o)
    check_srcs(srcs, layout)
    generators = ["client"] + ["client_applyconfiguration"] * int(o.with_applyconfig) + ["lister", "informer"] * int(o.with_watch)
    for generator in kwargs.get("flags", {}):
        if generator not in generators:
            fail("flags has {}, but the generators that run are {}".format(repr(generator), ", ".join(generators)))

    # A client must agree with the CRD, which only controller-gen can name.
    if "controller-gen" in tools or find_tool("controller-gen"):
        generators.append("client_resources")
    missing = missing_modules(repositories, [path for package in layout.values() for path in package.imports])
    imports = {folder: [] if missing else library_labels(repositories, package.imports) for folder, package in layout.items()}
    gentype = _NO_GENTYPE if missing else _gentype(repositories)
    _go_kube_clients(
        name = name,
        apis = apis,
        compilers = gentype.compilers,
        deps = distinct(deps + gentype.deps + [label for labels in imports.values() for label in labels]),
        generators = {built_in(name, generator, tools, kwargs): generator for generator in generators},
        group_versions = group_versions,
        hand_written = srcs,
        header_year = str(header_year) if type(header_year) == "int" else header_year,
        problem = missing,
        **kwargs
    )
    for folder, package in layout.items():
        generic = gentype if package.gentype else _NO_GENTYPE
        own = [src for src in srcs if src.rpartition("/")[0] == folder]
        generated_package(name, folder, package.uses, apis + imports[folder] + generic.deps + deps, own, kwargs, compilers = generic.compilers)
    if write_back:
        write_back_targets(name, [top + "/**/*.go" for top in {folder.partition("/")[0]: None for folder in layout}], kwargs, holds = "files")
