"""The public rules of rules_go_openapi. docs/rules.md is their reference."""

load("//rules/private:library_macro.bzl", _go_openapi_library = "go_openapi_library")
load("//rules/private:spec_macro.bzl", _openapi_spec = "openapi_spec")

go_openapi_library = _go_openapi_library
openapi_spec = _openapi_spec
