"""Stand-in: see script.bzl."""

load(":script.bzl", "script_rule")

sh_binary = script_rule(executable = True)
