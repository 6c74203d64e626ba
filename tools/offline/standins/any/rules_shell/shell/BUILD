toolchain_type(
    name = "toolchain_type",
    visibility = ["//visibility:public"],
)
