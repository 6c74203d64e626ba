"""controller-gen's options, as users copy them from a Makefile."""

def _value(value):
    if type(value) == "list":
        return "{" + ",".join([json.encode(item) for item in value]) + "}"
    return value if type(value) == "string" else json.encode(value)

def _split(text):
    """Returns the options in a text. A comma inside quotes or braces doesn't separate options."""
    options, depth, quote = [""], 0, None
    for c in text.elems():
        if c == "," and depth == 0 and not quote:
            options.append("")
            continue
        options[-1] += c
        if c in '"`' and quote in [None, c]:
            quote = None if quote else c
        elif not quote:
            depth += {"{": 1, "}": -1}.get(c, 0)
    return options

def as_list(options):
    """Returns a list or a dict of options as a list of name=value. A select stays as it is."""
    if type(options) == "dict":
        return ["{}={}".format(key, _value(value)) for key, value in options.items()]
    return [option for text in options for option in _split(text)] if type(options) == "list" else options

# buildifier: disable=unnamed-macro
def header_attrs(options, header):
    """Returns the attributes that stand for a headerFile option, since a tool reads only declared files.

    Args:
        options: what as_list returned.
        header: the target's attribute, or None.

    Returns:
        A dict of attributes.
    """
    paths = [o.partition("=")[2].strip('"') for o in options if o.startswith("headerFile=")] if type(options) == "list" else []
    if not paths:
        return {}
    if header or len(paths) > 1:
        fail("the header is given twice\n  keep header, and take headerFile out of options")
    attrs = {"options": [o for o in options if not o.startswith("headerFile=")]}
    if ":" in paths[0]:
        return attrs | {"header": paths[0]}

    # A Makefile's path starts at the root.
    name = paths[0].removeprefix("./").removeprefix(native.package_name() + "/")
    if not name.startswith("/") and ".." not in name.split("/") and native.glob([name], allow_empty = True):
        return attrs | {"header": name}
    folder, _, name = paths[0].removeprefix("./").rpartition("/")
    return attrs | {"problem": """options: headerFile={} is no file of this package
  give its label instead, as in header = "//{}:{}\"""".format(paths[0], folder, name)}
