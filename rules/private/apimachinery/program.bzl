"""Builds the program that prints the definitions of the user's own k8s.io/apimachinery/pkg/apis/meta/v1."""

load("//rules/private:document/dump.bzl", "dump_program")
load("//rules/private:openapi/macro.bzl", "go_openapi_library")

def _meta_label():
    # Our go.mod can't require apimachinery, and the user's use_repo needn't have it. So its canonical name is made from
    # that of another module from go_deps.
    start = Label("@io_k8s_kube_openapi").repo_name.removesuffix("io_k8s_kube_openapi")
    return Label("@@{}io_k8s_apimachinery//pkg/apis/meta/v1:meta".format(start))  # buildifier: disable=canonical-repository

def meta_program(name):
    """Declares the program.

    Args:
        name: its name.
    """

    # If go.mod lacks the module, Bazel's error names this target as the one that needs it.
    library = "paths_needs_k8s.io_apimachinery_in_go.mod"
    go_openapi_library(name = library, importpath = "rules_go_openapi/meta", packages = [_meta_label()], tags = ["manual"], warnings = {"all": "off"})
    dump_program(name, library, {}, visibility = ["//visibility:public"])
