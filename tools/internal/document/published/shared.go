package published

import (
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// The starts of the server's names for the types that all CRDs share.
const (
	meta        = "io.k8s.apimachinery.pkg.apis.meta.v1."
	autoscaling = "io.k8s.api.autoscaling.v1."
)

// A definition is a schema with its key. In a library, the key is a Go path before Kubernetes 1.35.
type definition struct {
	key    string
	schema object
}

// shared finds the types that all CRDs share, such as ObjectMeta. One that the user's libraries define is taken from there.
type shared struct {
	// own and offered hold, by the server's names, what the user's libraries define and what can be brought in.
	own, offered map[string]definition
	// brought holds the offered definitions that the document uses, by key.
	brought object
	visited map[string]bool
	isV3    bool
	err     error
}

func newShared(own []document.Library, apimachinery object, isV3 bool) *shared {
	s := &shared{own: map[string]definition{}, offered: map[string]definition{}, brought: object{}, visited: map[string]bool{}, isV3: isV3}
	for _, library := range own {
		for key, schema := range library.Schemas {
			// The lesser key wins, so that the order of a map never shows.
			if other, isTaken := s.own[document.Canonical(key)]; !isTaken || key < other.key {
				s.own[document.Canonical(key)] = definition{key, document.Get[object](schema)}
			}
		}
	}
	if apimachinery == nil {
		return s
	}
	for _, schemas := range []object{apimachinery, scaleTypes()} {
		for key, schema := range schemas {
			s.offered[document.Canonical(key)] = definition{document.Canonical(key), document.Get[object](schema)}
		}
	}
	return s
}

func (s *shared) has(name string) bool {
	return s.own[name].schema != nil || s.offered[name].schema != nil
}

// ref returns a reference to a type, and brings in all that the type leads to.
func (s *shared) ref(name string) object {
	d, isOwn := s.own[name]
	if !isOwn {
		d = s.lookUp(name)
	}
	if s.visited[name] || d.schema == nil {
		return document.GoRef(d.key)
	}
	s.visited[name] = true
	switch name {
	case meta + "FieldsV1", meta + "Patch":
		// These hold anything, but have the schema of an empty struct.
		d.schema["additionalProperties"] = true
	}
	if !isOwn {
		s.brought[d.key] = d.schema
		if kind, isKind := kinds[name]; isKind {
			d.schema[document.GroupVersionKind] = []any{document.Clone(kind)}
		}
	}
	document.Walk(d.schema, "", func(inner object, _ string) {
		if key, ok := document.GoKey(inner); ok && s.has(document.Canonical(key)) {
			s.ref(document.Canonical(key))
		}
		// These are only Go's zero values, which the server leaves out of 2.0.
		if !isOwn && !s.isV3 {
			delete(inner, "default")
		}
	})
	return document.GoRef(d.key)
}

// kinds holds what the server says of the shared types that are kinds. For DeleteOptions it lists its built-in groups, which we can't know.
var kinds = map[string]object{
	meta + "Status":       {"group": "", "kind": "Status", "version": "v1"},
	autoscaling + "Scale": {"group": "autoscaling", "kind": "Scale", "version": "v1"},
}

func (s *shared) lookUp(name string) definition {
	if s.offered[name].schema == nil {
		s.err = finding.New(finding.Position{}, "use a release of k8s.io/apimachinery from Kubernetes 1.30 or later", "paths needs %s, which your apimachinery lacks", name)
	}
	return s.offered[name]
}

// fields returns the properties of a type of meta/v1, without adding the type to the document.
func (s *shared) fields(typeName string) object {
	return document.Get[object](s.lookUp(meta+typeName).schema, "properties")
}

// field returns a copy of one property of a type of meta/v1, for use in another type.
func (s *shared) field(typeName, name string) object {
	field := document.Clone(document.Get[object](s.fields(typeName), name))
	delete(field, "default")
	if key, ok := document.GoKey(field); ok {
		field["$ref"] = s.ref(document.Canonical(key))["$ref"]
	}
	return field
}

// scaleTypes returns what a scale subresource exchanges. It is in k8s.io/api, which a user of CRDs need not have, and it is frozen.
func scaleTypes() object {
	text := func(description string) object { return object{"description": description, "type": "string"} }
	count := func(description string) object {
		return object{"description": description, "type": "integer", "format": "int32"}
	}
	part := func(name, description string) object {
		return object{"description": description, "$ref": document.GoRef(name)["$ref"]}
	}
	return object{
		autoscaling + "Scale": object{"description": "How many replicas an object has, and should have.", "type": "object", "properties": object{
			"apiVersion": text("Always autoscaling/v1."),
			"kind":       text("Always Scale."),
			"metadata":   part(meta+"ObjectMeta", "That of the scaled object."),
			"spec":       part(autoscaling+"ScaleSpec", "What is asked for."),
			"status":     part(autoscaling+"ScaleStatus", "What there is. Only the server sets it."),
		}},
		autoscaling + "ScaleSpec": object{"description": "The scale that is asked for.", "type": "object", "properties": object{
			"replicas": count("How many replicas there should be."),
		}},
		autoscaling + "ScaleStatus": object{"description": "The scale that there is.", "type": "object", "required": []any{"replicas"}, "properties": object{
			"replicas": count("How many replicas there are."),
			"selector": text("A label selector that matches the replicas' pods."),
		}},
	}
}
