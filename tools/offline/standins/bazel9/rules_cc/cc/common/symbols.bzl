"""Stand-in: Bazel 9 has no C++ symbols, and pure Go never calls them."""

# buildifier: disable=name-conventions
Info = provider(doc = "Never instantiated.", fields = [])

common = struct()
