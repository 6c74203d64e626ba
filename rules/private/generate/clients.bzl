"""The rule behind go_kube_clients: it runs gen_client's tools, and merges each package for compiling."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule")
load(":core/actions.bzl", "DOCUMENT", "declare", "run", "step_args", "tool_attr")
load(":core/providers.bzl", "CopiesInfo", "DocumentInfo", "GeneratorInfo")
load(":core/reduce.bzl", "STUB", "merge", "stubs")
load(":generate/client_layout.bzl", "client_folder", "client_layout")
load(":generate/files.bzl", "write_files")
load(":generate/jobs.bzl", "HEADER_ATTRS", "JOB_ATTRS", "importpaths", "one_run", "run_jobs")
load(":generate/package.bzl", "GENTYPE_ATTRS", "near_archives")

_FLAGS = {
    "applyconfig_externals": attr.string_list(doc = "Types whose apply configurations are elsewhere, each as `path.Type:path`. List those libraries in `deps`."),
    "applyconfig_name": attr.string(doc = "The folder of the apply configurations."),
    "clientset_name": attr.string(doc = "The folder of the clientset."),
    "informers_name": attr.string(doc = "The folder of the informers."),
    "lint_rules": attr.string_list(doc = "The checks that the tools run on tags. It needs code-generator v0.37 or later."),
    "listers_name": attr.string(doc = "The folder of the listers."),
    "plural_exceptions": attr.string_list(doc = "Irregular plurals, each as `Type:Plural`."),
    "prefers_protobuf": attr.bool(doc = "Whether the clients ask for protobuf."),
    "versioned_name": attr.string(doc = "The clientset's package, inside the folder `clientset_name`."),
    "with_applyconfig": attr.bool(doc = "Also writes apply configurations."),
    "with_watch": attr.bool(doc = "Also writes listers and informers."),
}

def _schema(ctx):
    target = ctx.attr.applyconfig_openapi_schema
    if not target or DocumentInfo not in target or not target[DocumentInfo].dumps:
        return ctx.file.applyconfig_openapi_schema

    # applyconfiguration-gen needs Swagger 2.0 with canonical names, as upstream's models-schema prints it.
    # The openapi_spec may have other settings, so write that form from its definitions.
    dumps, out = target[DocumentInfo].dumps, declare(ctx, "schema.json")
    settings = {"allowDangling": True, "libraries": [str(target.label)] * len(dumps), "openapi": "2.0", "upstreamStyle": True}
    run(ctx, "OpenAPIDocument", "Writing the schema for", ctx.executable._document, step_args(ctx, "definitions", settings, dump = dumps, out = out), dumps, [out])
    return out

def _check_apis(ctx, paths):
    for i, (path, group_version) in enumerate(zip(paths, ctx.attr.group_versions)):
        if not path.endswith("/" + group_version):
            fail("the clients of {} would be named after its folder, {}, so its import path must end in that".format(path, group_version))
        later = [dep for dep in near_archives([ctx.attr.apis[i]]) if dep in paths[i + 1:]] if ctx.attr.with_applyconfig else []
        if later:
            fail("{} imports {}, so apis must list that one first\n  run Gazelle, or reorder them".format(path, later[0]))

def _run(ctx, generator, name):
    """Returns the run of a built-in generator, with the flags that gen_client gives it."""
    a, data = ctx.attr, []
    package = lambda folder: [a.importpath + "/" + folder]
    if name == "client_resources":
        return one_run(generator)
    flags = {"lint-rules": a.lint_rules, "plural-exceptions": a.plural_exceptions}
    if name == "client":
        folder = a.clientset_name
        flags["clientset-name"] = [a.versioned_name]
        flags["apply-configuration-package"] = package(client_folder("apply_root", a)) if a.with_applyconfig else []
        flags["prefers-protobuf"] = ["true"] if a.prefers_protobuf else []
    elif name == "client_applyconfiguration":
        folder, data = a.applyconfig_name, [f for f in [_schema(ctx)] if f]
        flags |= {"external-applyconfigurations": a.applyconfig_externals, "plural-exceptions": []}
    elif name == "informer":
        folder = a.informers_name
        flags |= {"listers-package": package(a.listers_name), "versioned-clientset-package": package(client_folder("clientset", a))}
    else:
        folder = a.listers_name
    texts = ["--{}={}".format(flag, ",".join(values)) for flag, values in flags.items() if values] + a.flags.get(name, [])
    return one_run(generator, ["--openapi-schema={file:" + f.short_path + "}" for f in data], data, flags = texts, subfolder = folder)

def _go_kube_clients_impl(ctx):
    go = go_context(ctx, maybe_needs_cc_toolchain = False)
    apis = importpaths(ctx.attr.apis)
    _check_apis(ctx, apis)
    target = {"handWritten": ctx.attr.hand_written, "importPath": ctx.attr.importpath, "packages": apis}
    jobs = run_jobs(ctx, go, target, [_run(ctx, generator, name) for generator, name in ctx.attr.generators.items()], merge(STUB, ctx.attr.apis))
    folder, packages = write_files(ctx, go, jobs, {
        "folders": client_layout(ctx.attr.group_versions, ctx.attr).keys(),
        "importPath": ctx.attr.importpath,
        "importable": near_archives(ctx.attr.apis + ctx.attr.deps, ctx.attr.compilers).keys(),
    }, ctx.attr.apis)
    return [DefaultInfo(files = depset([folder])), CopiesInfo(files = {".": folder}, in_use = []), packages]

go_kube_clients = go_rule(
    _go_kube_clients_impl,
    doc = "Generates clientsets, listers, informers and apply configurations.",
    attrs = JOB_ATTRS | HEADER_ATTRS | GENTYPE_ATTRS | _FLAGS | {
        "apis": attr.label_list(doc = "Internal: the macro's apis.", providers = [GoArchive], aspects = [stubs]),
        "applyconfig_openapi_schema": attr.label(
            doc = """An `openapi_spec`, or a Swagger 2.0 file with canonical names. Without it, the apply configurations have no
            `Extract*` functions.""",
            allow_single_file = True,
        ),
        "deps": attr.label_list(doc = "Internal: the macro's deps, and what generated code imports.", providers = [GoArchive]),
        "flags": attr.string_list_dict(doc = "Further arguments, by generator: `client`, `client_applyconfiguration`, `lister` or `informer`."),
        "generators": attr.label_keyed_string_dict(doc = "Internal: the generators to run, each with its built-in name.", providers = [GeneratorInfo]),
        "group_versions": attr.string_list(doc = "Internal: the last two folders of each of apis."),
        "hand_written": attr.string_list(doc = "Internal: the paths of srcs."),
        "importpath": attr.string(doc = "Internal: the macro's importpath.", mandatory = True),
        "warnings": attr.string_dict(
            doc = """The [level](docs/checks.md#levels) of a warning, by its code or `all`: `off`, `warn` or `error`. One of them
            checks that a client [agrees with its CRD](docs/cluster.md#clients-must-agree).""",
        ),
        "_document": tool_attr(DOCUMENT, "The program that assembles documents."),
    },
)
