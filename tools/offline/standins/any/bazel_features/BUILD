load("@bazel_skylib//:bzl_library.bzl", "bzl_library")

# rules_go's bzl_library targets depend on this.
bzl_library(
    name = "features",
    srcs = ["features.bzl"],
    visibility = ["//visibility:public"],
)
