"""Stand-in: Bazel 7 has the C++ symbols built in."""

# buildifier: disable=native-cc-info,name-conventions
Info = CcInfo

# buildifier: disable=native-cc-common
common = cc_common
