"""Stand-in: records only the package URL, in the same attribute as the real rule."""

load("@offline_support//:rules.bzl", "metadata")

package_metadata = metadata
