package api

import (
	"strconv"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// A CRD is a CustomResourceDefinition.
type CRD struct {
	Group, Kind, File string
	Root              document.Object
	Versions          []*Type
	// Stored is the version with storage: true, or nil.
	Stored *Type

	byName map[string]*Type
	path   string
	size   int
}

// A Resource is what a CRD says of one version, besides the schema.
type Resource struct {
	Scope, Plural               string
	Served, Storage, Deprecated bool
	// WasStored is true if the CRD's status says that a cluster holds objects in this version.
	WasStored bool
	// Entry is the item of spec.versions, and CRD is where that stands.
	Entry document.Object
	CRD   *CRD
}

// Version returns the version with this name, or nil.
func (c *CRD) Version(name string) *Type { return c.byName[name] }

func (c *CRD) add(t *Type) {
	if c.byName[t.Version], c.Versions = t, append(c.Versions, t); t.Resource.Storage && c.Stored == nil {
		c.Stored = t
	}
}

func (g *grapher) text(value any, at *pointer, path ...string) string {
	if document.Get[string](value, path...) == "" {
		g.bad(at.to(path...), "text")
	}
	return document.Get[string](value, path...)
}

func (g *grapher) crd(root document.Object, at *pointer) *CRD {
	c := &CRD{File: g.file, Root: root, byName: map[string]*Type{}, path: g.doc.At("").File}
	if root["apiVersion"] == "apiextensions.k8s.io/v1beta1" {
		g.fail(at.to("apiVersion"), "make it apiextensions.k8s.io/v1: generate it again, or take what kubectl get crd prints in a cluster that has it",
			"this is a v1beta1 CRD, which prunes and validates differently, and which no server takes since Kubernetes 1.22")
		return c
	}
	c.Group, c.Kind = g.text(root, at, "spec", "group"), g.text(root, at, "spec", "names", "kind")
	versions := document.Get[[]any](root, "spec", "versions")
	if len(versions) == 0 {
		g.bad(at.to("spec", "versions"), "a list, as in apiextensions.k8s.io/v1")
	}
	start, stored := g.size, map[any]bool{}
	for _, name := range document.Get[[]any](root, "status", "storedVersions") {
		stored[document.Get[string](name)] = true
	}
	for i, version := range versions {
		at := at.to("spec", "versions", strconv.Itoa(i))
		r := &Resource{
			Scope: document.Get[string](root, "spec", "scope"), Plural: document.Get[string](root, "spec", "names", "plural"), Entry: document.Get[document.Object](version),
			Served: document.Get[bool](version, "served"), Storage: document.Get[bool](version, "storage"), Deprecated: document.Get[bool](version, "deprecated"),
			WasStored: stored[document.Get[string](version, "name")], CRD: c,
		}
		t := &Type{Group: c.Group, Version: g.text(version, at, "name"), Name: c.Kind, IsKind: true, Declared: true, Resource: r, File: g.file}
		if !is[bool](r.Entry["served"]) {
			g.bad(at.to("served"), "true or false")
		}
		if c.Version(t.Version) != nil {
			g.bad(at, "the only definition of "+t.ID())
		}
		schema := document.Get[any](version, "schema", "openAPIV3Schema")
		if schema == nil && !r.Served {
			schema = document.Object{}
		}
		t.Schema = g.fill(&Schema{}, schema, at.to("schema", "openAPIV3Schema"))
		t.Schema.markCustom(true)
		c.add(t)
	}
	c.size = g.size - start
	return c
}

// markCustom records what an API server does with a custom resource, whatever its schema says.
func (s *Schema) markCustom(isRoot bool) {
	s.IsCustom, s.IsResource = true, isRoot || s.Keywords[Embedded] == true
	s.IsOpen = s.IsOpen || s.Keywords[KeepsUnknown] == true
	for name, field := range s.Properties {
		field.IsBuiltIn = s.IsBuiltIn || s.IsResource && IsResourceField(name)
		field.markCustom(false)
	}
	if s.Items != nil {
		s.Items.IsOpen = s.IsOpen
	}
	for _, inner := range append([]*Schema{s.Items, s.Values}, s.Parts...) {
		if inner != nil {
			inner.IsBuiltIn = s.IsBuiltIn
			inner.markCustom(false)
		}
	}
}

// IsResourceField says whether every resource has a field.
func IsResourceField(name string) bool {
	return name == "apiVersion" || name == "kind" || name == "metadata"
}
