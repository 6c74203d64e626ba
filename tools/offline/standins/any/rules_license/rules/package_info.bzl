"""Stand-in: records only the package URL."""

load("@offline_support//:rules.bzl", "metadata")

package_info = metadata
