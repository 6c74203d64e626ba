package target

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// Encoder returns the method with which encoding/json lets a type write itself, or "".
func Encoder(t *types.Type) string {
	for _, name := range []string{"MarshalJSON", "MarshalText"} {
		if owner := MethodOwner(t, name); owner != nil {
			if s := owner.Methods[name].Signature; len(s.Parameters) == 0 && len(s.Results) == 2 {
				return name
			}
		}
	}
	return ""
}

// MethodOwner returns the type that declares a method of t: itself, or one that it embeds.
func MethodOwner(t *types.Type, name string) *types.Type {
	has := func(t *types.Type) bool { return t.Methods[name] != nil }
	if has(t) {
		return t
	}
	return Promoted(t, has)
}

// Promoted returns the nearest embedded type that passes a test. By Go's rules there is none if two
// are equally near.
func Promoted(t *types.Type, has func(*types.Type) bool) *types.Type {
	seen := map[*types.Type]bool{t: true}
	for level := []*types.Type{t}; len(level) > 0; {
		var next, found []*types.Type
		for _, outer := range level {
			for _, m := range outer.Members {
				switch inner := Deref(m.Type); {
				case !m.Embedded:
				case has(inner):
					found = append(found, inner)
				case !seen[inner]:
					seen[inner], next = true, append(next, inner)
				}
			}
		}
		if len(found) == 1 {
			return found[0]
		}
		if len(found) > 1 {
			break
		}
		level = next
	}
	return nil
}

// These hold any object, which is what their schemas say.
var openObjects = []types.Name{
	{Package: "k8s.io/apimachinery/pkg/runtime", Name: "RawExtension"},
	{Package: "k8s.io/apimachinery/pkg/apis/meta/v1", Name: "FieldsV1"},
}

// HidesShape reports whether a struct's JSON is what a method writes, and its definition doesn't allow for that.
func HidesShape(t *types.Type) bool {
	return Encoder(t) != "" && !IsSimple(t) && !HasOwnSchema(t) && !slices.Contains(openObjects, t.Name)
}

// withEncoders returns the type for a field of an included struct. Upstream describes a number, list or map by its Go
// shape even if it encodes itself, so a struct stands in for such a type, and gets a definition like any other encoder.
func (t *Target) withEncoders(typ *types.Type, depth int) *types.Type {
	method := Encoder(typ)
	switch {
	case depth > 2*source.MaxNesting || typ.Kind == types.Struct: // chain reports a type without end
		return typ
	case typ.Kind == types.Alias && method != "":
		if t.standIns[typ] == nil {
			t.standIns[typ] = &types.Type{Name: typ.Name, Kind: types.Struct, CommentLines: typ.CommentLines, Methods: typ.Methods}
		}
		if method == "MarshalText" && IsNamedString(typ) || !IsExported(typ) || t.IsNamed(t.standIns[typ]) || tags.Silences(typ.CommentLines, "custom-encoding") {
			return typ
		}
		return t.standIns[typ]
	case typ.Kind == types.Alias:
		if inner := t.withEncoders(typ.Underlying, depth+1); inner != typ.Underlying {
			return inner
		}
	case typ.Elem != nil:
		if elem := t.withEncoders(typ.Elem, depth+1); elem != typ.Elem {
			holder := *typ
			holder.Elem = elem
			return &holder
		}
	}
	return typ
}

// An Encoding takes the place of a struct's fields in its definition.
type Encoding struct {
	// Type is empty for any value.
	Type, Format string
	// IsStated is true if markers give it.
	IsStated bool
}

var statableTypes = []string{"boolean", "integer", "number", "object", "string"}

// encodingOf returns nil for a struct whose definition is upstream's own.
func (t *Target) encodingOf(s *Struct) *Encoding {
	stated, formats := tags.Values(s.CommentLines, tags.Type), append([]string{""}, tags.Values(s.CommentLines, tags.Format)...)
	e := &Encoding{Format: formats[len(formats)-1], IsStated: true}
	switch {
	case stated == nil && e.Format == "":
		if !s.isIncluded || !HidesShape(s.Type) || tags.Silences(s.CommentLines, "custom-encoding") {
			return nil
		}
		if e.IsStated = false; Encoder(s.Type) == "MarshalText" {
			e.Type = "string"
		}
	case len(stated) != 1 || !slices.Contains(statableTypes, stated[0]) || HasOwnSchema(s.Type):
		t.fail(t.Universe.Place(s.Type), "write +"+tags.Type+"= once, with one of "+strings.Join(statableTypes, ", ")+", on a struct without schema methods",
			"%s can't get the type %q", ShortName(s.Type), strings.Join(stated, ", "))
		return nil
	default:
		e.Type = stated[0]
	}
	// Upstream gives a field the default {} unless its struct has this method.
	if s.Methods["UnmarshalJSON"] == nil {
		methods := map[string]*types.Type{"UnmarshalJSON": {Kind: types.Func, Signature: &types.Signature{Receiver: &types.Type{Kind: types.Pointer, Elem: s.Type}}}}
		maps.Copy(methods, s.Methods)
		s.Methods = methods
	}
	return e
}
