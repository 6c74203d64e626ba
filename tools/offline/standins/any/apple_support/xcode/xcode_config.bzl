"""Stand-in: rules_go asks for the lowest macOS version, even in a pure-Go cross-build."""

def _xcode_config_impl(_ctx):
    systems = ["ios", "macos", "tvos", "visionos", "watchos"]
    versions = {system + kind: "12.0" for system in systems for kind in ["_minimum_os_version", "_sdk_version"]}
    return [apple_common.XcodeVersionConfig(
        availability = "UNKNOWN",
        include_xcode_execution_info = False,
        xcode_version = None,
        xcode_version_flag = None,
        **versions
    )]

xcode_config = rule(_xcode_config_impl)
