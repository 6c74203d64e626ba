package target

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// maxFields bounds one struct with all that it inlines, which can double at each level.
const maxFields = 100_000

// HideField is the remedy that suits any field.
const HideField = `hide the field with json:"-" or +` + tags.Gen + "=false"

// A Field is a member of a defined struct, or of one that is inlined into it.
type Field struct {
	types.Member
	upstream.TagEffect
	universe.Field
	Owner *types.Type
	// Markers holds the comment's markers, in their plain spelling.
	Markers []string
	// Chain holds the types that upstream looks at for a listed field: its own, and those inside it.
	Chain []*types.Type
	// To is the struct that the field's schema refers to, if any.
	To *types.Type
	// Broken is true if the field's type has an error, which Target.Errors has.
	Broken bool
}

func (f Field) String() string { return f.Owner.Name.Name + "." + f.Name }

// JSONTag returns the name and options that the field's tag gives.
func (f Field) JSONTag() (name string, options []string) {
	parts := strings.Split(reflect.StructTag(f.Tags).Get("json"), ",")
	return parts[0], parts[1:]
}

// Property returns the name under which a listed field appears.
func (f Field) Property() string {
	if name, _ := f.JSONTag(); name != "" {
		return name
	}
	return f.Name
}

// fields returns a struct's members in upstream's order, without those that opt out. complete is
// false if one has an error, such as an unresolved or endless type, on which upstream might crash or hang.
func (t *Target) fields(root *types.Type, isIncluded bool) (all []Field, complete bool) {
	if t.overLimit {
		return nil, false // already reported; walking the other structs would be slow, and repeat the error
	}
	complete = true
	var visit func(owner *types.Type, outer []*types.Type) bool
	visit = func(owner *types.Type, outer []*types.Type) bool {
		for i := 0; isIncluded && !t.Universe.Place(owner).FirstParty && i < len(owner.Members); i++ {
			if m := &owner.Members[i]; !m.Embedded {
				m.Type = t.withEncoders(m.Type, 0)
			}
		}
		treatments, err := upstream.Treatments(owner)
		if err != nil {
			t.fail(t.Universe.Place(owner), "correct its json tags", "%s: %s", owner.Name.Name, OneLine(err))
			return false
		}
		for i, m := range owner.Members {
			f := Field{Member: m, TagEffect: treatments[i], Field: t.Universe.Field(owner, i), Owner: owner, Markers: upstream.Markers(m.CommentLines)}
			if tags.OptsOut(f.Markers) {
				continue
			}
			if f.IsProperty || f.Inlined {
				t.follow(&f)
				complete = complete && !f.Broken
			}
			if all = append(all, f); len(all) > maxFields {
				t.fail(t.Universe.Place(root), "split the type", "%s has more than %d fields with those it inlines, which is the limit", root.Name.Name, maxFields)
				t.overLimit = true
				return false
			}
			if !f.Inlined || f.Broken {
				continue
			}
			inner := m.Type
			for inner.Kind == types.Pointer {
				inner = inner.Elem
			}
			switch {
			case slices.Contains(outer, inner):
				t.fail(f.Place, "give the field a JSON name, so that it becomes a reference", "%s inlines %s into itself, without end", f, inner.Name.Name)
				return false
			case len(outer) > source.MaxNesting:
				t.fail(f.Place, "give the field a JSON name", "%s is inlined more than %d levels deep, which is the limit", f, source.MaxNesting)
				t.overLimit = true
				return false
			case !visit(inner, append(outer, inner)):
				return false
			}
		}
		return true
	}
	if !visit(root, []*types.Type{root}) {
		return nil, false
	}
	return all, complete
}

// follow fills in what a field's type leads to.
func (t *Target) follow(f *Field) {
	chain := t.chain(*f)
	if f.Broken = chain == nil; f.Broken || f.Inlined {
		return
	}
	if _, options := f.JSONTag(); len(options) > 0 && options[0] == "string" {
		t.addEnum(Deref(f.Type))
		return // upstream calls it a string, and looks no further
	}
	for _, typ := range chain {
		t.addEnum(typ)
		if f.Chain = append(f.Chain, typ); IsSimple(typ) {
			return
		}
		if typ.Kind == types.Struct {
			f.To = typ
			t.addPackageMarkers(typ)
		}
	}
}

// chain returns a field's type and those inside it, down to the first that has no elements. It
// reports a chain that doesn't end or doesn't resolve, and then returns nil.
func (t *Target) chain(f Field) []*types.Type {
	var chain []*types.Type
	for typ := f.Type; typ != nil; {
		switch {
		case slices.Contains(chain, typ):
			t.fail(f.Place, "put a struct between the levels, or "+HideField, "%s has type %s, which contains itself without end", f, ShortName(typ))
			return nil
		case len(chain) > 2*source.MaxNesting: // a named level takes two links
			t.fail(f.Place, "put a struct between the levels", "the type of %s nests more than %d levels deep, which is the limit", f, source.MaxNesting)
			return nil
		case t.Universe.IsTooLarge(typ):
			t.fail(f.Place, "give a type argument a name of its own",
				"the type of %s is over the limits of %d instances of generics, each with a name of %d bytes", f, universe.MaxInstances, universe.MaxInstanceName)
			return nil
		}
		chain = append(chain, typ)
		if typ.Kind == universe.Invalid || typ.Key != nil && Unwrap(typ.Key).Kind == universe.Invalid {
			places := []universe.Place{f.Place}
			for _, link := range chain {
				places = append(places, t.Universe.Place(link))
			}
			reason, remedy := t.Universe.Explain(places...)
			t.fail(f.Place, remedy, "the type of %s doesn't resolve: %s", f, reason)
			return nil
		}
		if typ.Kind == types.Alias {
			typ = typ.Underlying
		} else {
			typ = typ.Elem
		}
	}
	return chain
}
