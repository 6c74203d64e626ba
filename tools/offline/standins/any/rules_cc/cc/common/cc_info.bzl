"""Stand-in: see symbols.bzl, which differs by Bazel version."""

load(":symbols.bzl", "Info")

CcInfo = Info
