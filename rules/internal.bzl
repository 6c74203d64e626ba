"""What rules_go_openapi_swagger shares with these rules. It is not a public interface."""

load("//rules/private:core/actions.bzl", _is_first_party = "is_first_party", _run = "run", _step_args = "step_args")
load("//rules/private:document/document.bzl", _DOCUMENT_ATTRS = "DOCUMENT_ATTRS", _document_targets = "document_targets", _write_document = "write_document")

DOCUMENT_ATTRS = _DOCUMENT_ATTRS
document_targets = _document_targets
is_first_party = _is_first_party
run = _run
step_args = _step_args
write_document = _write_document
