"""Stand-in: the features that rules_go and Gazelle ask about."""

bazel_features = struct(
    external_deps = struct(
        extension_metadata_has_reproducible = True,
        is_bzlmod_enabled = True,
        module_extension_has_os_arch_dependent = True,
    ),
    proto = struct(starlark_proto_info = True),
    rules = struct(instrumented_files_info_has_baseline_coverage_files = True),
)
