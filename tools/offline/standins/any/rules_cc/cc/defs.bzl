"""Stand-in: loaded by pure-Go builds, never built."""

load("@offline_support//:rules.bzl", "placeholder")

cc_binary = placeholder
cc_library = placeholder
cc_toolchain = placeholder
cc_toolchain_suite = placeholder
