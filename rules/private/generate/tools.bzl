"""Finds the program of a tool by its name, and the files in its arguments."""

load("@gazelle//:go_tools.bzl", "GO_TOOLS")
load("@generator_tools//:tools.bzl", "TOOLS")
load("//generators:builtin.bzl", "BUILT_IN")

_PROGRAMS = GO_TOOLS | TOOLS

# These commands lower no version, and take the one that the user's Kubernetes libraries ask for.
_ADD = {
    "apiextensions-apiserver": "go mod edit -tool k8s.io/apiextensions-apiserver && go mod tidy",
    "controller-gen": "go get -tool sigs.k8s.io/controller-tools/cmd/controller-gen",
    "openapi-gen": "go mod edit -tool k8s.io/kube-openapi/cmd/openapi-gen && go mod tidy",
    "yq": "go get -tool github.com/mikefarah/yq/v4",
}
_ADD_CODE_GENERATOR = "go get -tool k8s.io/code-generator/cmd/{}@$(go list -m -f '{{{{.Version}}}}' k8s.io/apimachinery)"

def find_tool(name):
    """Returns the label that MODULE.bazel or else go.mod gives a tool, or None."""
    return _PROGRAMS.get(name)

def _is_name(tool):
    if type(tool) != "string" or [c for c in ":/@".elems() if c in tool]:
        return False
    return find_tool(tool) or not native.existing_rule(tool) and not native.glob([tool], allow_empty = True)

# buildifier: disable=unnamed-macro
def program_attrs(tool):
    """Returns the attributes for a macro's tool, which is a label or a name. A missing tool fails only the targets that run it."""
    return {"program": find_tool(tool), "tool_name": tool} if _is_name(tool) else {"program": tool}

def check_program(target):
    if not target[DefaultInfo].files_to_run.executable:
        fail("{} is no program\n  name a binary target, or one executable file".format(target.label))

def with_locations(ctx, arg, form):
    """Replaces each $(location) of the rule's data in an argument.

    Args:
        ctx: a context with `data`.
        arg: the argument.
        form: a format string for the file's path in the workspace.

    Returns:
        A string.
    """
    for start in ["$(location ", "$(execpath ", "$(rootpath "]:
        parts = arg.split(start)
        arg = parts[0]
        for label, _, rest in [part.partition(")") for part in parts[1:]]:
            path = ctx.expand_location("$(rootpath {})".format(label), ctx.attr.data)
            arg += form.format(path.strip("'").removeprefix("./")) + rest
    return arg

def _remedy(name):
    if name not in _ADD and name not in [arguments["tool"] for arguments in BUILT_IN.values()]:
        return 'run: go get -tool <the import path of {0}>; or, for a target of this package, write ":{0}"'.format(name)
    return "run: " + _ADD.get(name, _ADD_CODE_GENERATOR.format(name))

def missing_tools(names):
    """Returns the error for some tools that find_tool didn't find."""
    return "\n  ".join(["go.mod has no tool line for " + ", ".join(names)] + [_remedy(name) for name in names])
