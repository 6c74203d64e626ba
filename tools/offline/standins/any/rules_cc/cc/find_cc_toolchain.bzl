"""Stand-in: there is no C toolchain."""

# buildifier: disable=unused-variable
def find_cc_toolchain(_ctx, mandatory = True):
    return None

# buildifier: disable=unused-variable
def use_cc_toolchain(mandatory = True):
    return []
