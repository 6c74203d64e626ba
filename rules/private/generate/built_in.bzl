"""What a macro needs to use a built-in generator: its label, and the user's own copies of what it imports."""

load("//generators:builtin.bzl", "BUILT_IN")
load(":core/side_targets.bzl", "hidden_attrs")
load(":generate/generator.bzl", "generator")

# Where go_deps puts the two modules, as the user's own BUILD files would write it.
_REPOSITORIES = {"k8s.io/apimachinery": "@io_k8s_apimachinery//", "k8s.io/client-go": "@io_k8s_client_go//"}

_NAMES = {Label("//generators:" + name): name for name in BUILT_IN}

# buildifier: disable=unnamed-macro
def built_in_name(label):
    """Returns the name of the built-in generator that has a label, or None."""
    return _NAMES.get(native.package_relative_label(label))

def built_in(name, generator_name, tools, kwargs):
    """Returns the label of a built-in generator, or of a copy that runs the program in a target's `tools`.

    Args:
        name: the target's name.
        generator_name: a key of BUILT_IN.
        tools: the target's labels by tool name.
        kwargs: its other attributes.

    Returns:
        A label.
    """
    arguments = dict(BUILT_IN[generator_name])
    tool = arguments.pop("tool")
    if tool not in tools:
        return Label("//generators:" + generator_name)
    arguments.pop("imports", None)
    copy = "{}_{}_generator".format(name, generator_name)
    generator(name = copy, is_ours = True, program = tools[tool], tool_name = tool, **(arguments | hidden_attrs(kwargs)))
    return ":" + copy

def _module_of(importpath):
    return "/".join(importpath.split("/")[:2])

def _library_label(repositories, importpath):
    module, parts = _module_of(importpath), importpath.split("/")
    prefix = (_REPOSITORIES | repositories)[module]
    return "{}{}{}:{}".format(prefix, "" if prefix.endswith("/") else "/", "/".join(parts[2:]), parts[-2] if parts[-1] == "v1" else parts[-1])

def library_labels(repositories, importpaths):
    """Returns the labels that Gazelle gives some packages, but for those that `repositories` sets to None."""
    return [_library_label(repositories, path) for path in depset(importpaths).to_list() if repositories.get(path, "") != None]

# buildifier: disable=unnamed-macro
def missing_modules(repositories, importpaths):
    """Returns an error if the calling BUILD file can't see the repositories of some packages, or else "".

    Args:
        repositories: a macro's attribute.
        importpaths: packages of apimachinery and client-go.

    Returns:
        A string.
    """
    modules = depset([_module_of(path) for path in importpaths]).to_list()
    missing = [module for module in modules if "[unknown repo" in str(native.package_relative_label(_library_label(repositories, module + "/any")))]

    # go get marks the module as indirect, and bazel mod tidy puts only direct ones in use_repo.
    return "\n".join(["""generated code imports {0}, but go.mod doesn't require it directly, or use_repo lacks "{1}"
  with the version of your other k8s.io modules, run:
    go get {0}/...@<version>
    go mod edit -droprequire {0} -require {0}@<version>
    bazel mod tidy""".format(module, _REPOSITORIES[module].strip("@/")) for module in missing])
