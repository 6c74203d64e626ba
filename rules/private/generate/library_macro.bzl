"""go_kube_library: deepcopy, defaults, conversions and the user's own generators, for a go_library to embed."""

load("//generators:builtin.bzl", "BUILT_IN")
load(":core/write_back.bzl", "write_back_targets")
load(":generate/built_in.bzl", "built_in", "built_in_name", "library_labels", "missing_modules")
load(":generate/library.bzl", _go_kube_library = "go_kube_library")
load(":generate/tools.bzl", "find_tool")

_OUTS = {name: arguments["out"] for name, arguments in BUILT_IN.items() if "out" in arguments}

def _key(entry):
    """Returns a built-in generator's name, or another's Label."""
    if type(entry) == "Label" or ":" in entry or entry.startswith(("//", "@")):
        return built_in_name(entry) or native.package_relative_label(entry)
    if entry not in _OUTS:
        fail("{} is no generator; use some of {}, or the label of a go_generator".format(repr(entry), ", ".join(_OUTS)))
    return entry

def _by_index(attribute, values, keys):
    strays = [entry for entry in values if _key(entry) not in keys]
    if strays:
        fail("{} has {}, which is not in generators".format(attribute, repr(strays[0])))
    return {str(keys.index(_key(entry))): value for entry, value in values.items()}

def go_kube_library(name, generators, flags = {}, asked_by = {}, write_back = False, header_year = None, tools = {}, repositories = {}, **kwargs):
    """Generates a package's deepcopy, defaults, conversions and the like, for its go_library to embed.

    ```starlark
    go_kube_library(
        name = "orders_kube",
        srcs = ["doc.go", "types.go"],
        generators = ["conversion", "deepcopy", "//tools:stringer"],
        importpath = "example.com/shop/api/orders/v1",
        peers = ["//api/orders"],
        deps = ["@io_k8s_apimachinery//pkg/apis/meta/v1:meta"],
    )
    ```

    Args:
        name: the target's name.
        generators: names of [built-in generators](docs/helpers.md#the-built-in-generators), and labels of [your
            own](docs/generators.md). It must be a plain list, without `select`.
        flags: lists of [further arguments](docs/generators.md#further-flags), by an entry of `generators`.
        asked_by: the markers that ask for a generator of your own and give its `{values}`, by an entry of `generators`.
            Gazelle writes it, and leaves a label in `generators` alone if it has no entry here.
        write_back: `True` adds `<name>_write` and `<name>_write_test`, which [keep copies in the source
            tree](docs/plain-go.md#writing-back).
        header_year: what replaces `YEAR` in the header, as a string or a number. A header that has `YEAR` needs it.
        tools: the programs that this target's built-in generators run, by tool name. Each is a binary target or an
            executable file. To choose a program for all rules, use
            [`tools.set`](docs/generators.md#where-a-tool-comes-from).
        repositories: label prefixes by module path, for a [vendored](docs/layouts.md#vendored-apimachinery-and-client-go)
            `k8s.io/apimachinery`. `None` for a package's import path says that the vendored copy lacks that package.
        **kwargs: the attributes of the rule in library.bzl. docs/helpers.md lists them all.
    """
    if type(generators) != "list" or not generators:
        fail("generators must be a plain list of some of {}, or of labels; got {}".format(", ".join(_OUTS), generators))
    keys = [_key(entry) for entry in generators]
    if len({key: None for key in keys}) < len(keys):
        fail("generators must name each generator once; got {}".format(generators))
    ours = [key for key in keys if key in BUILT_IN]
    labels = [built_in(name, key, tools, kwargs) if key in ours else key for key in keys]
    imports = [path for key in ours for path in BUILT_IN[key].get("imports", [])]
    missing = missing_modules(repositories, imports)

    # A release that lacks a tool lacks its packages too, and Bazel would report those first.
    lacks_tool = [key for key in ours if BUILT_IN[key]["tool"] not in tools and not find_tool(BUILT_IN[key]["tool"])]
    _go_kube_library(
        name = name,
        asked_by = _by_index("asked_by", asked_by, keys),
        compilers = [] if missing or lacks_tool else library_labels(repositories, imports),
        flags = _by_index("flags", flags, keys),
        generators = labels,
        header_year = str(header_year) if type(header_year) == "int" else header_year,
        library = (kwargs.get("peers") or []) + [key for key in keys if key not in ours],
        # Deepcopy code for plain structs doesn't import apimachinery, so the module may be missing.
        problem = "" if ours in [["deepcopy"], ["object"]] else missing,
        **kwargs
    )
    if write_back:
        write_back_targets(name, ["*.go"], kwargs, holds = "helpers", usual_names = depset(_OUTS.values()).to_list())
