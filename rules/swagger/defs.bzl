"""The public rule of rules_go_openapi_swagger. docs/swagger.md is its reference."""

load("//private:swagger.bzl", _go_swagger_spec = "go_swagger_spec")

go_swagger_spec = _go_swagger_spec
