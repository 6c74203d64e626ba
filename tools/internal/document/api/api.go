// Package api reads Swagger 2.0, OpenAPI 3.0 and CRDs into one form, for comparing and for rendering.
package api

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// An API is what some files describe.
type API struct {
	// Types holds the kinds and the other definitions, sorted.
	Types []*Type
	// Operations holds those of a document, as in "GET /orders".
	Operations []string
}

// A Type is one version of a kind, or another definition.
type Type struct {
	// Group is the API group, if the type declares one. Otherwise it is what stands before the version in the definition's name.
	Group, Version, Name string
	// IsKind is true of a CRD's type, and of a definition with apiVersion, kind and metadata. Declared is true
	// only if a CRD or x-kubernetes-group-version-kind names the kind.
	IsKind, Declared bool
	Schema           *Schema
	// Resource is nil unless the type is from a CRD.
	Resource *Resource
}

// A Resource is what a CRD says besides the schema.
type Resource struct {
	Scope, Plural       string
	Storage, Deprecated bool
	Subresources        document.Object
}

// GroupVersion is as in apiVersion.
func (t *Type) GroupVersion() string { return strings.Trim(t.Group+"/"+t.Version, "/") }

// ID is unique within an API, as in "shop.example.com/v1 Order".
func (t *Type) ID() string { return strings.TrimSpace(t.GroupVersion() + " " + t.Name) }

// IsAlpha says whether the version is an alpha, such as v1alpha1.
func (t *Type) IsAlpha() bool { return strings.Contains(t.Version, "alpha") }

// IsList says whether a kind is the list of another, such as OrderList.
func (t *Type) IsList() bool {
	return t.IsKind && t.Resource == nil && strings.HasSuffix(t.Name, "List") && t.Schema.Properties["items"] != nil
}

// Read reads files, and the JSON and YAML files of folders. Where documents overlap, the first counts.
func Read(paths ...string) (*API, error) {
	a := &API{}
	for _, path := range paths {
		files := []string{path}
		if entries, err := os.ReadDir(path); err == nil {
			files = nil
			for _, entry := range entries {
				if slices.Contains([]string{".json", ".yaml", ".yml"}, filepath.Ext(entry.Name())) {
					files = append(files, filepath.Join(path, entry.Name()))
				}
			}
		}
		found := false
		for _, file := range files {
			stream, err := document.ReadStream(file)
			if err != nil {
				return nil, err
			}
			for _, doc := range stream {
				g := &grapher{doc: doc}
				if found = a.add(g, doc.Root, "") || found; g.errs != nil {
					return nil, g.errs
				}
			}
		}
		if !found {
			return nil, finding.New(finding.Position{File: path}, "give a Swagger 2.0 or OpenAPI 3.0 document, or CustomResourceDefinitions", "there is no schema here")
		}
	}
	a.Sort()
	a.Types = slices.CompactFunc(a.Types, func(x, y *Type) bool { return x.ID() == y.ID() })
	return a, nil
}

// Sort puts the types and the operations in order.
func (a *API) Sort() {
	slices.SortStableFunc(a.Types, func(x, y *Type) int {
		return cmp.Or(cmp.Compare(x.Group, y.Group), cmp.Compare(x.Version, y.Version), cmp.Compare(x.Name, y.Name))
	})
	slices.Sort(a.Operations)
}

// add reads a CRD, a List of them or an OpenAPI document. It skips other objects, which a release's manifest has too.
func (a *API) add(g *grapher, root document.Object, pointer string) (found bool) {
	switch {
	case root["kind"] == "CustomResourceDefinition":
		a.addCRD(g, root, pointer)
	case root["kind"] == "List":
		for i, item := range document.Get[[]any](root, "items") {
			found = a.add(g, document.Get[document.Object](item), document.Pointer(pointer, "items", strconv.Itoa(i))) || found
		}
		return found
	case root["swagger"] != nil:
		a.addDocument(g, root, "definitions")
	case root["openapi"] != nil:
		if !strings.HasPrefix(fmt.Sprint(root["openapi"]), "3.0") {
			g.bad("/openapi", "3.0, since later versions give keywords other meanings")
		}
		a.addDocument(g, root, "components", "schemas")
	default:
		return false
	}
	return true
}

func (a *API) addCRD(g *grapher, root document.Object, pointer string) {
	text := func(value any, pointer string, path ...string) string {
		if document.Get[string](value, path...) == "" {
			g.bad(document.Pointer(pointer, path...), "text")
		}
		return document.Get[string](value, path...)
	}
	group, kind := text(root, pointer, "spec", "group"), text(root, pointer, "spec", "names", "kind")
	versions := document.Get[[]any](root, "spec", "versions")
	if versions == nil {
		g.bad(pointer+"/spec/versions", "a list, as in apiextensions.k8s.io/v1")
	}
	for i, version := range versions {
		at := fmt.Sprintf("%s/spec/versions/%d", pointer, i)
		t := &Type{Group: group, Version: text(version, at, "name"), Name: kind, IsKind: true, Declared: true, Resource: &Resource{
			Scope: document.Get[string](root, "spec", "scope"), Plural: document.Get[string](root, "spec", "names", "plural"),
			Storage: document.Get[bool](version, "storage"), Deprecated: document.Get[bool](version, "deprecated"),
			Subresources: document.Get[document.Object](version, "subresources"),
		}}
		if !is[bool](document.Get[any](version, "served")) {
			g.bad(at+"/served", "true or false")
		}
		if slices.ContainsFunc(a.Types, func(other *Type) bool { return other.Resource != nil && other.Name == kind && other.ID() == t.ID() }) {
			g.bad(at, "the only definition of "+t.ID())
		}
		if document.Get[bool](version, "served") {
			t.Schema, a.Types = g.fill(&Schema{}, document.Get[any](version, "schema", "openAPIV3Schema"), at+"/schema/openAPIV3Schema"), append(a.Types, t)
		}
	}
}

var versioned = regexp.MustCompile(`^(?:(.*)[./])?(v\d+(?:(?:alpha|beta)\d*)?)\.([^.]+)$`)

func (a *API) addDocument(g *grapher, root document.Object, section ...string) {
	raw := document.Get[document.Object](root, section...)
	if raw == nil && document.Get[any](root, section...) != nil {
		g.bad(document.Pointer("", section...), "an object")
	}
	definitions := g.definitions(raw, document.Pointer("", section...))
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		s := definitions[name]
		t := &Type{Name: name, Schema: s, IsKind: s.Properties["apiVersion"] != nil && s.Properties["kind"] != nil && s.Properties["metadata"] != nil}
		if m := versioned.FindStringSubmatch(name); m != nil {
			t.Group, t.Version, t.Name = m[1], m[2], m[3]
		}
		// A definition that names several kinds, as DeleteOptions does for every group, is not a resource.
		if kinds := document.Get[[]any](raw[name], document.GroupVersionKind); len(kinds) == 1 {
			t.Group, t.Version, t.Name = document.Get[string](kinds[0], "group"), document.Get[string](kinds[0], "version"), document.Get[string](kinds[0], "kind")
			t.IsKind, t.Declared = true, true
		}
		a.Types = append(a.Types, t)
	}
	for path, item := range document.Get[document.Object](root, "paths") {
		for _, method := range []string{"get", "put", "post", "delete", "options", "head", "patch", "trace"} {
			if document.Get[any](item, method) != nil {
				a.Operations = append(a.Operations, strings.ToUpper(method)+" "+path)
			}
		}
	}
}

// Reached returns the schemas that some types lead to, their own included.
func Reached(types []*Type) map[*Schema]bool {
	seen := map[*Schema]bool{}
	var todo []*Schema
	for _, t := range types {
		todo = append(todo, t.Schema)
	}
	for ; len(todo) > 0; todo = todo[1:] {
		if s := todo[0]; s != nil && !seen[s] {
			seen[s], todo = true, slices.AppendSeq(append(append(todo, s.Items, s.Values, s.Ref), s.Parts...), maps.Values(s.Properties))
		}
	}
	return seen
}

// Kinds returns the types that are kinds.
func (a *API) Kinds() []*Type {
	return slices.DeleteFunc(slices.Clone(a.Types), func(t *Type) bool { return !t.IsKind })
}
