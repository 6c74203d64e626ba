"""The rule behind go_kube_clients: it runs gen_client's tools, and merges each package for compiling."""

load("@rules_go//go:def.bzl", "GoArchive", "go_context", "go_rule")
load(":core/actions.bzl", "declare", "run", "step_args", "tool_attr")
load(":core/providers.bzl", "DocumentInfo", "GeneratedGoInfo")
load(":core/reduce.bzl", "STUB", "go_files", "merge", "stubs")
load(":kube/client_layout.bzl", "client_layout")
load(":kube/client_library.bzl", "ClientsInfo", "GENTYPE_ATTRS", "near_archives")
load(":kube/jobs.bzl", "HEADER_ATTRS", "JOB_ATTRS", "check_jobs", "importpaths", "run_jobs")

# The names that decide the layout, with gen_client's defaults. The macro needs them too.
LAYOUT_DEFAULTS = {
    "applyconfig_name": "applyconfiguration",
    "clientset_name": "clientset",
    "informers_name": "informers",
    "listers_name": "listers",
    "versioned_name": "versioned",
    "with_applyconfig": False,
    "with_watch": False,
}

_FLAGS = {
    "applyconfig_externals": attr.string_list(doc = "Types whose apply configurations are elsewhere, each as `path.Type:path`. List those libraries in deps."),
    "applyconfig_name": attr.string(doc = "The folder of the apply configurations."),
    "clientset_name": attr.string(doc = "The folder of the clientset."),
    "informers_name": attr.string(doc = "The folder of the informers."),
    "lint_rules": attr.string_list(doc = "The tools' checks on tags, from code-generator v0.37."),
    "listers_name": attr.string(doc = "The folder of the listers."),
    "plural_exceptions": attr.string_list(doc = "Plurals that are irregular, each as `Type:Plural`."),
    "prefers_protobuf": attr.bool(doc = "Whether the clients ask for protobuf."),
    "versioned_name": attr.string(doc = "The clientset's package, inside its folder."),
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

def _go_kube_clients_impl(ctx):
    go = go_context(ctx, maybe_needs_cc_toolchain = False)
    apis = importpaths(ctx.attr.apis)
    _check_apis(ctx, apis)
    settings = {name.replace("_", ""): getattr(ctx.attr, name) for name in _FLAGS}
    settings |= {"apis": apis, "handWritten": ctx.attr.hand_written, "importPath": ctx.attr.importpath, "year": ctx.attr.header_year}
    jobs = run_jobs(ctx, go, "clients", settings, merge(STUB, ctx.attr.apis), ctx.attr.programs, header = ctx.file.header, schema = _schema(ctx))

    layout = client_layout(ctx.attr.group_versions, ctx.attr)
    folder = ctx.actions.declare_directory(ctx.label.name + "_/folder")
    merged = {path: declare(ctx, "merged/{}/zz_generated.merged.go".format(path)) for path in layout}
    args = step_args(ctx, "clients", {
        "folders": layout.keys(),
        "importable": near_archives(ctx.attr.apis + ctx.attr.deps, ctx.attr.compilers).keys() + [ctx.attr.importpath + "/" + path for path in layout],
        "withWatch": ctx.attr.with_watch,
    }, merged = merged.values())
    args.add_all([folder], format_each = "folder=%s", expand_directories = False)
    api_srcs = {path: go_files(api[GoArchive].data.srcs) for path, api in zip(apis, ctx.attr.apis)}
    for path, srcs in api_srcs.items():
        args.add_all(srcs, format_each = "api_src={}=%s".format(path))
    check_jobs(ctx, args, jobs, [folder] + merged.values(), [f for srcs in api_srcs.values() for f in srcs])
    return [
        DefaultInfo(files = depset([folder])),
        ClientsInfo(merged = merged),
        GeneratedGoInfo(compiled = merged.values(), files = [folder], srcs = [], stub = None, summary = None),
    ]

go_kube_clients = go_rule(
    _go_kube_clients_impl,
    doc = "Generates clientsets, listers, informers and apply configurations.",
    attrs = JOB_ATTRS | HEADER_ATTRS | GENTYPE_ATTRS | _FLAGS | {
        "apis": attr.label_list(doc = "The API packages, each after those that it imports.", providers = [GoArchive], aspects = [stubs]),
        "applyconfig_openapi_schema": attr.label(doc = "An openapi_spec, or a Swagger 2.0 file with canonical names.", allow_single_file = True),
        "deps": attr.label_list(doc = "What srcs and applyconfig_externals import.", providers = [GoArchive]),
        "group_versions": attr.string_list(doc = "Internal: the last two folders of each of apis."),
        "hand_written": attr.string_list(doc = "Internal: the paths of srcs."),
        "importpath": attr.string(doc = "The import path of the output folder.", mandatory = True),
        "_document": tool_attr("//tools/actions/document:tool", "The program that assembles documents."),
    },
)
