"""Stand-in: loaded by pure-Go builds, never built."""

load("@offline_support//:rules.bzl", "placeholder")

proto_library = placeholder
