package document

import (
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// GroupVersionKind is the extension that says which kind a definition is.
const GroupVersionKind = "x-kubernetes-group-version-kind"

const objectMeta = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"

// Get follows keys through nested objects. It returns the zero value if there is no such T.
func Get[T any](value any, path ...string) T {
	for _, key := range path {
		object, _ := value.(Object)
		value = object[key]
	}
	result, _ := value.(T)
	return result
}

// DefinitionName returns the name that an API server gives a custom kind, as in com.example.shop.v1.Order.
func DefinitionName(group, version, kind string) string {
	parts := strings.Split(group, ".")
	slices.Reverse(parts)
	return strings.Join(append(parts, version, kind), ".")
}

// FromCRDs returns a definition for each served version of each kind in a stream. Its metadata refers
// to ObjectMeta if one of the other libraries defines that.
func (o Options) FromCRDs(path string, others []Library) (Library, error) {
	library := Library{Name: path, Schemas: Object{}}
	stream, err := ReadStream(path)
	if err != nil {
		return library, err
	}
	metadata := objectMetaKey(others)
	for _, crd := range stream {
		if crd.Root["kind"] != "CustomResourceDefinition" {
			return library, finding.New(crd.At(""), "give crds only kube_crds and kube_crd_set targets", "this is no CustomResourceDefinition")
		}
		group, kind := Get[string](crd.Root, "spec", "group"), Get[string](crd.Root, "spec", "names", "kind")
		for _, version := range Get[[]any](crd.Root, "spec", "versions") {
			schema, name := Get[Object](version, "schema", "openAPIV3Schema"), Get[string](version, "name")
			if !Get[bool](version, "served") || schema == nil {
				continue
			}
			if !o.v3() {
				walk(schema, "", toSwagger)
			}
			schema[GroupVersionKind] = []any{Object{"group": group, "kind": kind, "version": name}}
			if properties := Get[Object](schema, "properties"); properties != nil && metadata != "" {
				properties["metadata"] = Object{"$ref": "#/go/" + hex.EncodeToString([]byte(metadata))}
			}
			library.Schemas[DefinitionName(group, name, kind)] = schema
		}
	}
	return library, nil
}

// objectMetaKey returns the key that some library has for ObjectMeta, or "". Before Kubernetes 1.35 it is a Go path.
func objectMetaKey(libraries []Library) string {
	for _, library := range libraries {
		for _, key := range keys(library.Schemas) {
			if canonical(key) == objectMeta {
				return key
			}
		}
	}
	return ""
}

// toSwagger leaves out what Swagger 2.0 can't say. The schema then admits more than the CRD does.
func toSwagger(s Object, _ string) {
	if s["x-kubernetes-int-or-string"] == true {
		s["type"], s["format"] = "string", "int-or-string"
		if number, ok := s["default"].(json.Number); ok {
			s["default"] = number.String()
		}
	}
	if s["nullable"] == true {
		s["x-nullable"] = true
	}
	for _, keyword := range []string{"anyOf", "oneOf", "not", "nullable"} {
		delete(s, keyword)
	}
}
