"""go_generated_files with a library for each package that the user lists."""

load("//generators:builtin.bzl", "BUILT_IN")
load(":core/side_targets.bzl", "common_attrs")
load(":core/write_back.bzl", "write_back_targets")
load(":generate/built_in.bzl", "built_in", "built_in_name", "library_labels", "missing_modules")
load(":generate/files.bzl", _go_generated_files = "go_generated_files")
load(":generate/package.bzl", "check_srcs", "distinct", "generated_package")

def _check_inside(attribute, path):
    if type(path) != "string" or [part for part in path.split("/") if part in ["", ".", ".."]]:
        fail("{} must have paths below this package, such as \"mocks/store\"; got {}".format(attribute, repr(path)))

def go_generated_files(name, generator, packages, outs = [], libraries = [], srcs = [], deps = [], write_back = False, header_year = None, tools = {}, repositories = {}, **kwargs):
    """Runs a generator once on several packages: for mocks, YAML, or a tree of packages.

    ```starlark
    go_generated_files(
        name = "generated",
        generator = "//tools:mockgen",
        libraries = ["mocks"],
        packages = [":store"],
    )
    ```

    The library of the folder `mocks` is then `:generated_mocks`.

    Args:
        name: the target's name.
        generator: the `go_generator` to run.
        packages: the Go libraries to read. They may be external.
        outs: every file that the tool writes. Any rule can then take each of them. Without `outs`, the output is one
            folder.
        libraries: the generated folders to compile, each after those that it imports. The folder `a/b` becomes the library
            `<name>_a_b`. If the list is wrong, the error gives the right one.
        srcs: the hand-written files in the folders of `libraries`. Leaving one out is an error.
        deps: what `libraries` and `srcs` import, beyond `packages` and the generator's `imports`.
        write_back: `True`, or a folder in this package, which then is the output folder. Adds `<name>_write` and
            `<name>_write_test`, which [keep copies in the source tree](docs/plain-go.md#writing-back).
        header_year: what replaces `YEAR` in the header, as a string or a number. A header that has `YEAR` needs it.
        tools: the programs that this target's built-in generators run, by tool name. Each is a binary target or an
            executable file. To choose a program for all rules, use
            [`tools.set`](docs/generators.md#where-a-tool-comes-from).
        repositories: label prefixes by module path, for a [vendored](docs/layouts.md#vendored-apimachinery-and-client-go)
            `k8s.io/apimachinery` or `k8s.io/client-go` that a built-in generator's output imports. `None` for a package's
            import path says that the vendored copy lacks that package.
        **kwargs: the attributes of the rule in files.bzl. docs/generators.md lists them all.
    """
    folder = write_back.removeprefix("./").rstrip("/") if type(write_back) == "string" and write_back != "." else ""
    for attribute, values in {"libraries": libraries, "outs": outs, "write_back": [folder] if folder else []}.items():
        for path in values:
            _check_inside(attribute, path)
    prefix = folder + "/" if folder else ""
    check_srcs(srcs, [prefix + library for library in libraries])

    ours, problem = built_in_name(generator), ""
    if ours:
        generator = built_in(name, ours, tools, kwargs)
        imports = BUILT_IN[ours].get("imports", []) if libraries else []
        problem = missing_modules(repositories, imports)
        deps = deps + ([] if problem else library_labels(repositories, imports))
    deps = distinct(deps)

    # An output and its written-back copy would have the same label, and the output would hide the copy from the test. So
    # once a copy exists, the output moves to <name>_/outs/<file>. Until then that label is an alias, so that Gazelle can
    # always use it.
    copies = native.glob(outs, allow_empty = True) if write_back and outs else []
    for out in [out for out in outs if write_back and out not in copies]:
        native.alias(name = "{}_/outs/{}".format(name, out), actual = out, **common_attrs(kwargs))
    _go_generated_files(
        name = name,
        deps = deps,
        folder = folder,
        generator = generator,
        hand_written = [src.removeprefix(prefix) for src in srcs],
        header_year = str(header_year) if type(header_year) == "int" else header_year,
        libraries = libraries,
        out_names = outs,
        outs = ["{}_/outs/{}".format(name, out) if out in copies else out for out in outs],
        packages = packages,
        problem = problem,
        unlisted = native.glob([prefix + library + "/*.go" for library in libraries], srcs + [prefix + out for out in outs] + ["**/*_test.go"], allow_empty = True),
        **kwargs
    )
    for i, library in enumerate(libraries):
        own = [src for src in srcs if src.rpartition("/")[0] == prefix + library]
        generated_package(name, library, libraries[:i], packages + deps, own, kwargs, library = [generator])
    if write_back:
        write_back_targets(name, [prefix + out for out in outs or ["**"]], kwargs, holds = "files")
