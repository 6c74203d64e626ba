package universe

import (
	gotypes "go/types"
	"iter"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
)

// Invalid is the kind of a type that didn't resolve.
const Invalid types.Kind = "Invalid"

const maxInstances, maxInstanceName = 10_000, 2000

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
		// gengo's builtins are global, so copy all but the one that its rules compare by address.
		if builtin != types.Byte {
			builtin = &types.Type{Name: builtin.Name, Kind: builtin.Kind}
		}
		u.types[name] = builtin
		return builtin
	}
	t := &types.Type{Name: name}
	u.types[name] = t
	if named, ok := in.(*gotypes.Named); ok {
		if named.TypeParams().Len() > 0 {
			// A generic that instantiates itself ever larger doesn't compile, and would never end here.
			if u.instances[t] = named.String(); len(name.Name) > maxInstanceName || len(u.instances) > maxInstances {
				t.Kind = Invalid
				return t
			}
		}
		u.places[t] = u.place(named.Obj().Pos())
		if u.Sees(name.Package) {
			t.CommentLines = u.places[t].Doc().Lines
		}
		t.CommentLines = u.mark(name.String(), t.CommentLines)
		u.addMethods(t, named.Methods())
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
				CommentLines: u.mark(t.Name.String()+"."+field.Name(), place.Doc().Lines),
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
		t.Kind, t.Elem = types.Array, u.convert(s.Elem())
	case *gotypes.Interface:
		t.Kind = types.Interface
		u.addMethods(t, s.Methods())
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

// otherInstance returns the instance whose members a generic struct has here, if that isn't the one meant.
func (u *Universe) otherInstance(in gotypes.Type) string {
	if first := u.instances[u.convert(in)]; first != "" && first != gotypes.Unalias(in).String() {
		return first
	}
	return ""
}

// addMethods keeps what upstream asks of a method: how many parameters it has, and its results' names.
func (u *Universe) addMethods(t *types.Type, methods iter.Seq[*gotypes.Func]) {
	for method := range methods {
		if !summary.IsSchemaMethod(method.Name()) {
			continue
		}
		var results []types.Name
		for result := range method.Signature().Results().Variables() {
			results = append(results, nameOf(gotypes.Unalias(result.Type())))
		}
		if t.Methods == nil {
			t.Methods = map[string]*types.Type{}
		}
		m := NewMethod(method.Signature().Params().Len(), results)
		if _, pointer := gotypes.Unalias(method.Signature().Recv().Type()).(*gotypes.Pointer); pointer {
			m.Signature.Receiver.Kind = types.Pointer
		}
		t.Methods[method.Name()] = m
		u.places[m] = u.place(method.Pos())
	}
}

// NewMethod returns a method with that many parameters, and results of those types.
func NewMethod(params int, results []types.Name) *types.Type {
	// The receiver's kind makes no difference to a schema, but upstream reads it.
	signature := &types.Signature{Receiver: &types.Type{}, Parameters: slices.Repeat([]*types.ParamResult{{}}, params)}
	for _, name := range results {
		signature.Results = append(signature.Results, &types.ParamResult{Type: &types.Type{Name: name}})
	}
	return &types.Type{Kind: types.Func, Signature: signature}
}
