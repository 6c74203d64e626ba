"""Stand-in: see script.bzl."""

load(":script.bzl", "script_rule")

sh_test = script_rule(test = True)
