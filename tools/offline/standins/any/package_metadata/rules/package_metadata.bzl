"""Stand-in: records only the package URL, in a file named as the real rule names it."""

load("@offline_support//:rules.bzl", "metadata")

package_metadata = metadata
