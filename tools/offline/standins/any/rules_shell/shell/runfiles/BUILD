load(":library.bzl", "library")

library(
    name = "runfiles",
    src = "runfiles.bash",
    visibility = ["//visibility:public"],
)
