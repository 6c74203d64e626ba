"""What several stand-ins share."""

def placeholder(name, visibility = None, **_kwargs):
    native.filegroup(name = name, visibility = visibility)

def _metadata_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".package-metadata.json")
    ctx.actions.write(out, json.encode({"purl": ctx.attr.purl}))
    return [DefaultInfo(files = depset([out]))]

_metadata = rule(implementation = _metadata_impl, attrs = {"purl": attr.string()})

def metadata(name, purl = "", visibility = None, **_kwargs):
    # Without the empty list, a package's default licence would apply to itself.
    _metadata(name = name, purl = purl, visibility = visibility, applicable_licenses = [])
