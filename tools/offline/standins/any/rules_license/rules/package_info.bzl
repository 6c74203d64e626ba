"""Stand-in: records nothing."""

load("@offline_support//:rules.bzl", "metadata")

package_info = metadata
