"""Finds the user's own generators, and the libraries that their output imports."""

load("@gazelle//:go_tools.bzl", "GO_TOOLS")

_CODE_GENERATOR = "k8s.io/code-generator/cmd/{}@$(go list -m -f '{{{{.Version}}}}' k8s.io/apimachinery)"
_CONTROLLER_GEN = "sigs.k8s.io/controller-tools/cmd/controller-gen"

# Unlike go get, this takes the version that the user's Kubernetes libraries ask for.
_ADD_OPENAPI_GEN = "go mod edit -tool k8s.io/kube-openapi/cmd/openapi-gen && go mod tidy"

# Where go_deps puts the two modules, as the user's own BUILD files would write it.
REPOSITORIES = {"k8s.io/apimachinery": "@io_k8s_apimachinery//", "k8s.io/client-go": "@io_k8s_client_go//"}

def find_tools(names, overrides):
    """Returns the attributes that give a rule its tools, or else the error that it fails with.

    Failing here would keep the package's other targets from loading.

    Args:
        names: the tools' names.
        overrides: labels by name, for tools that don't come from go.mod.

    Returns:
        A dict with `programs` and `problem`.
    """
    known = GO_TOOLS | overrides
    missing = [name for name in names if name not in known]
    if not missing:
        return {"problem": "", "programs": [known[name] for name in names]}
    paths = [_CONTROLLER_GEN if name == "controller-gen" else _CODE_GENERATOR.format(name) for name in missing]
    command = _ADD_OPENAPI_GEN if missing == ["openapi-gen"] else "go get -tool " + " ".join(paths)
    return {"problem": "go.mod has no tool line for {}\n  run: {}".format(", ".join(missing), command), "programs": []}

def _library_label(repositories, module, path):
    parts = path.split("/")
    prefix = (REPOSITORIES | repositories)[module]
    return "{}{}{}:{}".format(prefix, "" if prefix.endswith("/") else "/", path, parts[-2] if parts[-1] == "v1" else parts[-1])

def library_labels(repositories, packages):
    """Returns the labels that Gazelle gives some packages, but for those that `repositories` sets to None.

    Args:
        repositories: a macro's attribute.
        packages: pairs of a module and a path in it.

    Returns:
        A list of strings.
    """
    return [_library_label(repositories, module, path) for module, path in packages if repositories.get(module + "/" + path, "") != None]

# buildifier: disable=unnamed-macro
def missing_module(repositories, module):
    """Returns an error if the calling BUILD file can't see a module's repository, or else ""."""
    if "[unknown repo" not in str(native.package_relative_label(_library_label(repositories, module, "any"))):
        return ""

    # go get marks the module as indirect, and bazel mod tidy puts only direct ones in use_repo.
    return """generated code imports {0}, but go.mod doesn't require it directly, or use_repo lacks "{1}"
  with the version of your other k8s.io modules, run:
    go get {0}/...@<version>
    go mod edit -droprequire {0} -require {0}@<version>
    bazel mod tidy""".format(module, REPOSITORIES[module].strip("@/"))
