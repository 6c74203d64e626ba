"""Stand-in: see symbols.bzl, which differs by Bazel version."""

load(":symbols.bzl", "common")

cc_common = common
