"""Finds the program of a tool by its name."""

load("@gazelle//:go_tools.bzl", "GO_TOOLS")
load("@generator_tools//:tools.bzl", "TOOLS")
load("//generators:builtin.bzl", "BUILT_IN")

_PROGRAMS = GO_TOOLS | TOOLS

# These commands lower no version, and take the one that the user's Kubernetes libraries ask for.
_ADD = {
    "controller-gen": "go get -tool sigs.k8s.io/controller-tools/cmd/controller-gen",
    "openapi-gen": "go mod edit -tool k8s.io/kube-openapi/cmd/openapi-gen && go mod tidy",
}
_ADD_CODE_GENERATOR = "go get -tool k8s.io/code-generator/cmd/{}@$(go list -m -f '{{{{.Version}}}}' k8s.io/apimachinery)"

def find_tool(name):
    """Returns the label that MODULE.bazel or else go.mod gives a tool, or None."""
    return _PROGRAMS.get(name)

def _remedy(name):
    if name not in [arguments["tool"] for arguments in BUILT_IN.values()]:
        return 'run: go get -tool <the import path of {0}>; or, for a target of this package, write ":{0}"'.format(name)
    return "run: " + _ADD.get(name, _ADD_CODE_GENERATOR.format(name))

def missing_tools(names):
    """Returns the error for some tools that find_tool didn't find."""
    return "\n  ".join(["go.mod has no tool line for " + ", ".join(names)] + [_remedy(name) for name in names])
