"""Finds out whether a target's CRDs are installed as they are, or only feed a kube_crd_set of the same package.

A rule can't see what depends on it, and `bazel build //...` builds it by itself too.
"""

load("@generator_tools//:finalizer.bzl", "finalizer")
load(":core/side_targets.bzl", "hidden_attrs")

ShipsInfo = provider(doc = "Whether CRDs are judged as they are.", fields = {"ships": "bool: False if they are changed before they are installed."})

def _ships_impl(ctx):
    return [ShipsInfo(ships = ctx.attr.ships)]

_ships = rule(_ships_impl, doc = "Holds the answer.", attrs = {"ships": attr.bool(doc = "The answer.")})

def _names(value):
    """Returns the targets of this package in an attribute. It reads the value as text, since a select can't be taken apart."""
    return [word[1:] for word in str(value).split('"') if word.startswith(":")]

def _feeds_a_set(name):
    rules = native.existing_rules()
    level = [r for r in rules.values() if r["kind"] == "crd_sources" and not r.get("testonly")]
    if not level:
        return False
    makers = {out: r["name"] for r in rules.values() for out in _names(r.get("outs")) + _names(r.get("out"))}
    seen = {}
    for _ in range(len(rules)):
        found = {makers.get(n, n): None for r in level for key in ["actual", "data", "deps", "src", "srcs"] for n in _names(r.get(key)) if n not in seen}
        seen |= found
        level = [rules[n] for n in found if n in rules]
        if not level:
            break
    return name in seen

def _decide(name, visibility, target):
    _ships(name = name, ships = not _feeds_a_set(target), tags = ["manual"], visibility = visibility)

_decide_last = finalizer(_decide, {"target": "The name of the target with the CRDs."})

# buildifier: disable=unnamed-macro
def ships_target(name, ships, kwargs):
    """Declares a target with ShipsInfo, and returns its label.

    Args:
        name: the name of the target with the CRDs.
        ships: the answer, or None to look for a set.
        kwargs: that target's attributes.

    Returns:
        A label.
    """
    if ships == None:
        _decide_last(name = name + "_ships", target = name, visibility = ["//visibility:private"])
    else:
        _ships(name = name + "_ships", ships = ships, **hidden_attrs(kwargs))
    return ":{}_ships".format(name)
