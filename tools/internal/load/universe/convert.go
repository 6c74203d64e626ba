package universe

import (
	gotypes "go/types"
	"strings"

	"k8s.io/gengo/v2/types"
)

// Invalid is the kind of a type that didn't resolve.
const Invalid types.Kind = "Invalid"

// The limits on instances of generic types. One that instantiates another with ever larger arguments
// would exhaust memory.
const (
	MaxInstances    = 10_000
	MaxInstanceName = 2000
)

// nameOf returns gengo's name for a type that isn't an alias.
func nameOf(in gotypes.Type) types.Name {
	named, ok := in.(*gotypes.Named)
	if !ok || named.Obj().Pkg() == nil {
		if basic, ok := in.(*gotypes.Basic); ok {
			return types.Name{Name: basic.Name()}
		}
		return types.Name{Name: in.String()}
	}
	name := types.Name{Package: named.Obj().Pkg().Path(), Name: named.Obj().Name()}
	if named.TypeParams().Len() == 0 {
		return name
	}
	switch named.Underlying().(type) {
	case *gotypes.Struct, *gotypes.Interface:
		// Every instance shares the generic type's name, and the members of the first one seen.
		var params []string
		for param := range named.TypeParams().TypeParams() {
			params = append(params, param.Obj().Name())
		}
		name.Name += "[" + strings.Join(params, ",") + "]"
	default:
		name.Name = strings.TrimPrefix(named.String(), name.Package+".")
	}
	return name
}

func (u *Universe) convert(in gotypes.Type) *types.Type {
	in = gotypes.Unalias(in)
	name := nameOf(in)
	if t := u.types[name]; t != nil {
		return t
	}
	if _, ok := in.(*gotypes.TypeParam); ok {
		return &types.Type{Name: name, Kind: types.TypeParam}
	}
	if builtin := (types.Universe{}).Type(name); builtin.Kind != types.Unknown {
		// gengo's builtins are global, so copy them. Byte stays: upstream's API rules compare it by address.
		if builtin != types.Byte {
			builtin = &types.Type{Name: builtin.Name, Kind: builtin.Kind}
		}
		u.types[name] = builtin
		return builtin
	}
	t := &types.Type{Name: name}
	u.types[name] = t
	if named, ok := in.(*gotypes.Named); ok {
		u.places[t] = u.place(named.Obj().Pos())
		if named.TypeParams().Len() > 0 {
			if u.instances[t] = named.String(); len(u.instances[t]) > MaxInstanceName || len(u.instances) > MaxInstances {
				t.Kind, u.tooLarge[t] = Invalid, true
				return t
			}
		}
		if u.ReadsComments(name.Package) {
			t.CommentLines = u.places[t].Doc().Lines
		}
		t.CommentLines = u.comment(Declaration{Package: name.Package, Type: name.Name}, t.CommentLines)
		u.addMethods(t, named)
		switch under := named.Underlying(); under.(type) {
		case *gotypes.Basic, *gotypes.Map, *gotypes.Slice:
			t.Kind = types.Alias
			t.Underlying = u.convert(under)
			return t
		}
	}
	u.fill(t, in.Underlying())
	return t
}

func (u *Universe) fill(t *types.Type, shape gotypes.Type) {
	switch s := shape.(type) {
	case *gotypes.Struct:
		t.Kind = types.Struct
		for i := range s.NumFields() {
			field := s.Field(i)
			place := u.place(field.Pos())
			u.fields[t] = append(u.fields[t], Field{Place: place})
			t.Members = append(t.Members, types.Member{
				Name: field.Name(), Embedded: field.Embedded(), Tags: s.Tag(i), Type: u.convert(field.Type()),
				CommentLines: u.comment(Declaration{t.Name.Package, t.Name.Name, field.Name()}, place.Doc().Lines),
			})
			if pointer, ok := gotypes.Unalias(field.Type()).(*gotypes.Pointer); ok {
				u.fields[t][i].SeenAs = u.otherInstance(pointer.Elem())
			} else {
				u.fields[t][i].SeenAs = u.otherInstance(field.Type())
			}
		}
	case *gotypes.Map:
		t.Kind, t.Elem, t.Key = types.Map, u.convert(s.Elem()), u.convert(s.Key())
	case *gotypes.Pointer:
		t.Kind, t.Elem = types.Pointer, u.convert(s.Elem())
	case *gotypes.Slice:
		t.Kind, t.Elem = types.Slice, u.convert(s.Elem())
	case *gotypes.Array:
		t.Kind, t.Elem, t.Len = types.Array, u.convert(s.Elem()), s.Len()
	case *gotypes.Interface:
		t.Kind = types.Interface
		for m := range s.Methods() {
			if m.Exported() {
				u.addMethod(t, m.Name(), t, m.Signature(), u.place(m.Pos()))
			}
		}
	case *gotypes.Chan:
		t.Kind = types.Chan
	case *gotypes.Signature:
		t.Kind = types.Func
	default:
		t.Kind = types.Unsupported
		if shape == gotypes.Typ[gotypes.Invalid] {
			t.Kind = Invalid
		}
	}
}

// otherInstance returns "List[A]" for a List[B] that has the members of List[A], the first instance seen. Otherwise it returns "".
func (u *Universe) otherInstance(in gotypes.Type) string {
	if first := u.instances[u.convert(in)]; first != "" && first != gotypes.Unalias(in).String() {
		return first
	}
	return ""
}
