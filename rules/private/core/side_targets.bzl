"""The attributes that a macro's side targets, such as `<name>_write`, take over from its main target."""

# Bazel's common attributes, but for those that only make sense on the main target.
_COMMON = [
    "applicable_licenses",
    "compatible_with",
    "deprecation",
    "exec_compatible_with",
    "features",
    "package_metadata",
    "restricted_to",
    "tags",
    "target_compatible_with",
    "testonly",
    "visibility",
]

def common_attrs(kwargs):
    """Returns the common attributes among those of a main target, for a side target that users run."""
    return {key: kwargs[key] for key in _COMMON if kwargs.get(key) != None}

def hidden_attrs(kwargs):
    """Returns common_attrs for a side target that is built only as a tool of its main target.

    Args:
        kwargs: the main target's attributes.

    Returns:
        A dict of attributes.
    """
    attrs = common_attrs(kwargs)

    # A tool is built for the execution platform, which the target's constraints don't describe.
    attrs.pop("target_compatible_with", None)
    tags = [tag for tag in attrs.get("tags", []) if tag != "manual"]
    return attrs | {"tags": tags + ["manual"], "visibility": ["//visibility:private"]}
