"""The public rules of rules_go_openapi. docs/rules.md lists them."""

load("//rules/private:crds/manifests_macro.bzl", _kube_crds = "kube_crds", _kube_rbac = "kube_rbac", _kube_webhooks = "kube_webhooks")
load("//rules/private:crds/objects.bzl", _kube_objects_test = "kube_objects_test")
load("//rules/private:crds/set_macro.bzl", _kube_crd_set = "kube_crd_set")
load("//rules/private:document/compatibility.bzl", _api_compatibility_test = "api_compatibility_test")
load("//rules/private:document/json_schemas.bzl", _json_schemas = "json_schemas")
load("//rules/private:document/macro.bzl", _openapi_spec = "openapi_spec")
load("//rules/private:document/reference.bzl", _api_reference = "api_reference")
load("//rules/private:generate/clients_macro.bzl", _go_kube_clients = "go_kube_clients")
load("//rules/private:generate/files_macro.bzl", _go_generated_files = "go_generated_files")
load("//rules/private:generate/generator.bzl", _go_generator = "go_generator")
load("//rules/private:generate/library_macro.bzl", _go_kube_library = "go_kube_library")
load("//rules/private:openapi/macro.bzl", _go_openapi_library = "go_openapi_library")
load("//rules/private:openapi/types.bzl", _go_openapi_types = "go_openapi_types")

api_compatibility_test = _api_compatibility_test
api_reference = _api_reference
go_generated_files = _go_generated_files
go_generator = _go_generator
go_kube_clients = _go_kube_clients
go_kube_library = _go_kube_library
go_openapi_library = _go_openapi_library
go_openapi_types = _go_openapi_types
json_schemas = _json_schemas
kube_crd_set = _kube_crd_set
kube_crds = _kube_crds
kube_objects_test = _kube_objects_test
kube_rbac = _kube_rbac
kube_webhooks = _kube_webhooks
openapi_spec = _openapi_spec
