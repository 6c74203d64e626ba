package published

import (
	"encoding/json"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// Swagger 2.0 has no anyOf, oneOf, not or nullable. This file has two ways to do without, and both admit all that the CRD does.

// toServersSwagger takes the type from what may be null or have unknown fields, as the server does.
// Unlike the server, it keeps defaults, and the fields of an open resource: a client needs its metadata.
func toServersSwagger(s object, isRoot bool) {
	for _, keyword := range []string{"allOf", "anyOf", "oneOf", "not"} {
		delete(s, keyword)
	}
	isNullable, isOpen := s["nullable"] == true, s[api.KeepsUnknown] == true && !isRoot && s[api.Embedded] != true
	if isNullable || isOpen {
		delete(s, "items")
		delete(s, "properties")
	}
	if isNullable || isOpen && (s["type"] == "object" || s["type"] == "array") {
		delete(s, "type")
	}
	required := slices.DeleteFunc(document.Get[[]any](s, "required"), func(name any) bool {
		return document.Get[bool](s, "properties", document.Get[string](name), "nullable") || document.Get[bool](s, "additionalProperties", "nullable")
	})
	if s["required"] = required; len(required) == 0 {
		delete(s, "required")
	}
	delete(s, "nullable")
	for _, inner := range below(s) {
		toServersSwagger(inner, false)
	}
}

// toTypedSwagger keeps each type, for generators of models. An int-or-string is a string, as in Kubernetes' own types.
func toTypedSwagger(root object) {
	document.Walk(root, "", func(s object, _ string) {
		if s[api.IntOrString] == true {
			s["type"], s["format"] = "string", "int-or-string"
		}
		if s["nullable"] == true {
			s["x-nullable"] = true
		}
		for _, keyword := range []string{"anyOf", "oneOf", "not", "nullable"} {
			delete(s, keyword)
		}
	})
	eachValue(root, func(s object) {
		values := slices.Clone(document.Get[[]any](s, "enum"))
		for _, part := range document.Get[[]any](s, "allOf") {
			values = append(values, document.Get[[]any](part, "enum")...)
		}
		for _, keyword := range []string{"default", "example"} {
			if s[keyword] != nil {
				values = append(values, s[keyword])
			}
		}
		for _, value := range values {
			admit(s, value)
		}
	})
}

// admit takes out each type that would refuse part of a value that the schema itself names. 80 must not become "80", which is another port.
func admit(s object, value any) {
	switch v := value.(type) {
	case nil:
		if s["x-nullable"] == true {
			delete(s, "type")
			delete(s, "format")
		}
	case json.Number:
		if s[api.IntOrString] == true {
			delete(s, "type")
			delete(s, "format")
		}
	case []any:
		for _, item := range v {
			admit(document.Get[object](s, "items"), item)
		}
	case object:
		for name, field := range v {
			admit(document.Get[object](s, "properties", name), field)
			admit(document.Get[object](s, "additionalProperties"), field)
		}
	}
}
