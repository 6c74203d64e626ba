package target

import (
	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
)

// A Description is a struct's schema, with the fields behind it.
type Description struct {
	*upstream.Schema
	Fields []Field
}

// Describe returns what upstream writes for a struct, here or in the target that defines it. It
// returns nil if methods give the schema, or the struct has an error.
func (t *Target) Describe(typ *types.Type) *Description {
	d, known := t.descriptions[typ]
	if known {
		return d
	}
	s := t.structs[typ]
	if s == nil {
		s = t.undefined(typ)
	}
	if s.Code != nil && s.Err == nil && !HasOwnSchema(typ) && s.Encoding == nil {
		if schema, err := s.Code.Schema(); err == nil {
			d = &Description{schema, s.Fields}
		}
	}
	t.descriptions[typ] = d
	return d
}

// undefined generates a struct that this target only refers to. Its errors are another target's.
func (t *Target) undefined(typ *types.Type) *Struct {
	errors := t.Errors
	defer func() { t.Errors = errors }()
	s := &Struct{Type: typ}
	var complete bool
	if s.Fields, complete = t.fields(typ, false); complete && !IsGeneric(typ) {
		commented := *typ
		commented.CommentLines = t.Comment(typ)
		s.Code, s.Err = t.Scope.Generate(&commented)
	}
	return s
}

// Comment returns a type's comment, even where upstream doesn't see it.
func (t *Target) Comment(typ *types.Type) []string {
	if t.Universe.ReadsComments(typ.Name.Package) || typ.CommentLines != nil {
		return typ.CommentLines
	}
	return t.Universe.Place(typ).Doc().Lines
}

// Property returns the field behind a property.
func (d *Description) Property(name string) (Field, bool) {
	for _, f := range d.Fields {
		if f.IsProperty && f.Property() == name {
			return f, true
		}
	}
	return Field{}, false
}
