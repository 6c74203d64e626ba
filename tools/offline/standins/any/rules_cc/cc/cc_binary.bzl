"""Stand-in: loaded by pure-Go builds, never built."""

load("@offline_support//:rules.bzl", "placeholder")

cc_binary = placeholder
