"""The public rules of rules_go_openapi. docs/rules.md is their reference."""

load("//rules/private:document/macro.bzl", _openapi_spec = "openapi_spec")
load("//rules/private:openapi/macro.bzl", _go_openapi_library = "go_openapi_library")
load("//rules/private:openapi/types.bzl", _go_openapi_types = "go_openapi_types")

go_openapi_library = _go_openapi_library
go_openapi_types = _go_openapi_types
openapi_spec = _openapi_spec
