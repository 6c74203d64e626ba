load("@bazel_skylib//:bzl_library.bzl", "bzl_library")

# rules_go's bzl_library targets depend on these.
[
    bzl_library(
        name = name + "_bzl",
        srcs = [name + ".bzl"],
        visibility = ["//visibility:public"],
    )
    for name in [
        "action_names",
        "find_cc_toolchain",
    ]
]
