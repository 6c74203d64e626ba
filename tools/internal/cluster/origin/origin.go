// Package origin holds the Go declarations behind CRDs, so that a finding about a schema can name a field or a marker.
package origin

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// A Graph has the kinds of one run of controller-gen, and the types that they lead to.
type Graph struct {
	Kinds []Kind
	// Types starts with an empty Type, which stands for any type that has no parts and no declaration.
	Types []Type
	// Warnings holds what the Go types show without any CRD.
	Warnings finding.List
}

// A Decl is a package, a type or a field.
type Decl struct {
	// Name is as in Order, or Order.Lines.
	Name       string
	At         finding.Position
	FirstParty bool
	// Markers are in the file of At.
	Markers []marker.Marker
}

// A Kind is one version of a Kubernetes kind.
type Kind struct {
	Group, Version, Name string
	// Package is the file that names the group. Ignores holds the +openapi:ignore lines of its doc.go.
	Package Decl
	Ignores []string
	Type    int
	// Converts is true if there is Go code for a conversion webhook.
	Converts bool
}

// A Type has no Decl if it has no name.
type Type struct {
	Decl
	// Package is its import path.
	Package string
	Fields  []Field
	// Element is the type of a slice's items or of a map's values.
	Element int
}

// A Field is a struct field that appears in JSON.
type Field struct {
	Decl
	// JSON is empty for an inlined field.
	JSON string
	Type int
	// OmitsZero is true if its zero value is left out, and it is no pointer.
	OmitsZero bool
}

// Element is the step from a list or a map to its values. Any other step is a property's name.
const Element = "\x00"

// A Trail is the way from a kind to a part of its schema.
type Trail struct {
	Kind *Kind
	// Fields holds the fields on the way, inlined ones too. Types starts with the kind's type, and ends with the part's.
	Fields []*Field
	Types  []*Type
	// Own is how many of Types come after the last field.
	Own int
	// IsWhole is false if the types end before the path does, as where a marker replaces a schema.
	IsWhole bool
}

// Follow returns nil if the graph has no such kind.
func (g *Graph) Follow(group, version, kind string, path []string) *Trail {
	i := slices.IndexFunc(g.Kinds, func(k Kind) bool { return k.Group == group && k.Version == version && k.Name == kind })
	if i < 0 {
		return nil
	}
	t := &Trail{Kind: &g.Kinds[i], Types: []*Type{&g.Types[g.Kinds[i].Type]}, Own: 1}
	for _, step := range path {
		at := t.Types[len(t.Types)-1]
		if step == Element && at.Element != 0 {
			t.Types, t.Own = append(t.Types, &g.Types[at.Element]), t.Own+1
			continue
		}
		fields := g.find(at, step, map[*Type]bool{})
		if fields == nil {
			return t
		}
		for _, f := range fields {
			t.Fields, t.Types, t.Own = append(t.Fields, f), append(t.Types, &g.Types[f.Type]), 1
		}
	}
	t.IsWhole = true
	return t
}

// find returns the field with a JSON name, after the inlined ones that lead to it.
func (g *Graph) find(t *Type, name string, seen map[*Type]bool) []*Field {
	if i := slices.IndexFunc(t.Fields, func(f Field) bool { return f.JSON == name }); i >= 0 {
		return []*Field{&t.Fields[i]}
	}
	seen[t] = true
	for i, f := range t.Fields {
		if inner := &g.Types[f.Type]; f.JSON == "" && !seen[inner] {
			if below := g.find(inner, name, seen); below != nil {
				return append([]*Field{&t.Fields[i]}, below...)
			}
		}
	}
	return nil
}

// Field returns the trail's last field, or nil at the kind itself.
func (t *Trail) Field() *Field {
	if len(t.Fields) == 0 {
		return nil
	}
	return t.Fields[len(t.Fields)-1]
}

// Type returns the type that the trail ends at.
func (t *Trail) Type() *Type { return t.Types[len(t.Types)-1] }

// IsRecursive reports whether the part's type is one that contains it.
func (t *Trail) IsRecursive() bool {
	return t.IsWhole && t.Type().Name != "" && slices.Index(t.Types, t.Type()) < len(t.Types)-1
}

// Holders returns the declarations whose markers may have shaped the part: its field, its types, and those that they inline.
func (t *Trail) Holders(g *Graph) (holders []Decl) {
	if f := t.Field(); f != nil {
		holders = append(holders, f.Decl)
	}
	for todo, seen := slices.Clone(t.Types[len(t.Types)-t.Own:]), map[*Type]bool{}; len(todo) > 0; todo = todo[1:] {
		if !seen[todo[0]] {
			seen[todo[0]], holders = true, append(holders, todo[0].Decl)
			for _, f := range todo[0].Fields {
				if f.JSON == "" {
					todo, holders = append(todo, &g.Types[f.Type]), append(holders, f.Decl)
				}
			}
		}
	}
	return holders
}

// Nearest returns the last field that the user can edit. If there is none, it returns the kind, or the last field if the
// kind isn't the user's either.
func (t *Trail) Nearest() Decl {
	for _, f := range slices.Backward(t.Fields) {
		if f.FirstParty || !t.Types[0].FirstParty {
			return f.Decl
		}
	}
	return t.Types[0].Decl
}

// Silences reports whether +openapi:ignore has a code anywhere on the way.
func (t *Trail) Silences(code string) bool {
	lines := slices.Clone(t.Kind.Ignores)
	for _, f := range t.Fields {
		lines = append(lines, f.Texts()...)
	}
	for _, typ := range t.Types {
		lines = append(lines, typ.Texts()...)
	}
	return tags.Silences(lines, code)
}

// Texts returns the lines of the markers.
func (d Decl) Texts() []string { return marker.Block{Markers: d.Markers}.Texts() }

// Marked returns the place of a marker that has all of some texts, whatever their case and quoting.
func (d Decl) Marked(texts ...string) (at finding.Position, found bool) {
	plain := strings.NewReplacer(`\`, "", `"`, "", "`", "")
	for _, m := range d.Markers {
		line := strings.ToLower(plain.Replace(m.Text))
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(line, strings.ToLower(plain.Replace(text))) }) {
			return finding.Position{File: d.At.File, Line: m.Line}, true
		}
	}
	return at, false
}
