"""Makes a target of each built-in generator."""

load("//rules:defs.bzl", "go_generator")
load(":builtin.bzl", "BUILT_IN")

# buildifier: disable=unnamed-macro
def built_in_generators():
    for name, arguments in BUILT_IN.items():
        # The macro that uses one adds its imports.
        go_generator(name = name, **(arguments | {"imports": []}))
