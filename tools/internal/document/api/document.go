package api

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// A Document is Swagger 2.0 or OpenAPI 3.0.
type Document struct {
	File       string
	Root       document.Object
	Types      []*Type
	Operations []*Operation
	// OtherPaths holds the entries of paths that have no operation.
	OtherPaths document.Object
	// Used holds what operations take from the document: the $refs that they follow, and the keys that they inherit, such as security.
	Used map[string]bool

	// schemas holds the schemas that stand in operations.
	schemas []*Schema
}

// IsSwagger is true of 2.0.
func (d *Document) IsSwagger() bool { return d.Root["swagger"] != nil }

func (g *grapher) document(root document.Object) *Document {
	d, section := &Document{File: g.file, Root: root, OtherPaths: document.Object{}, Used: map[string]bool{}}, []string{"definitions"}
	if !d.IsSwagger() {
		if section = []string{"components", "schemas"}; !strings.HasPrefix(fmt.Sprint(root["openapi"]), "3.0") {
			g.bad(top.to("openapi"), "3.0, since later versions give keywords other meanings")
		}
		g.object(root["components"], top.to("components"))
	}
	raw := g.object(document.Get[any](root, section...), top.to(section...))
	definitions := g.definitions(raw, top.to(section...))
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		d.Types = append(d.Types, g.typeOf(definitions[name], document.Get[any](raw[name], document.GroupVersionKind)))
	}
	(&pathReader{grapher: g, Document: d}).read()
	g.noteUnfollowed(document.Get[any](root, "components", "callbacks"))
	g.markUnseenUses(d.Types)
	g.linkSubtypes(definitions)
	return d
}

var versioned = regexp.MustCompile(`^(?:(.*)[./])?(v\d+(?:(?:alpha|beta)\d*)?)\.([^.]+)$`)

func (g *grapher) typeOf(s *Schema, kinds any) *Type {
	t := &Type{Name: s.Name, Schema: s, Kinds: kinds, File: g.file, IsKind: s.Properties["apiVersion"] != nil && s.Properties["kind"] != nil && s.Properties["metadata"] != nil}
	if m := versioned.FindStringSubmatch(s.Name); m != nil {
		t.Group, t.Version, t.Name = m[1], m[2], m[3]
	}
	// A definition that names several kinds, as DeleteOptions does for every group, is not a resource.
	if list, _ := kinds.([]any); len(list) == 1 {
		t.Group, t.Version, t.Name = document.Get[string](list[0], "group"), document.Get[string](list[0], "version"), document.Get[string](list[0], "kind")
		t.IsKind, t.Declared = true, true
	}
	// Both a server and openapi_spec give this name to what they take from a CRD.
	if t.Declared && s.Name == document.DefinitionName(t.Group, t.Version, t.Name) {
		s.markCustom(true)
	}
	return t
}
