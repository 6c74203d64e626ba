package universe

import (
	gotypes "go/types"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// addMethods gives a named type its exported methods. go/types has seen only their signatures.
func (u *Universe) addMethods(t *types.Type, named *gotypes.Named) {
	p := u.packages[t.Name.Package]
	if p == nil {
		return
	}
	var pointer *types.Type
	for _, m := range u.methodsOf(p)[named.Obj()] {
		declared := p.types.Scope().Lookup(m.Signature)
		if declared == nil {
			continue // the type is known by name only
		}
		signature, ok := declared.Type().Underlying().(*gotypes.Signature)
		if !ok {
			continue
		}
		receiver := t
		if m.Pointer {
			if pointer == nil {
				pointer = &types.Type{Name: types.Name{Name: "*" + t.Name.String()}, Kind: types.Pointer, Elem: t}
			}
			receiver = pointer
		}
		u.addMethod(t, m.Name, receiver, signature, Place{finding.Position{File: m.file.Path, Line: m.Line}, p.FirstParty, m.file})
		u.signaturePlaces[signature] = u.place(declared.Pos())
	}
}

// methodsOf sorts a package's methods by their type, which a receiver may name through an alias.
func (u *Universe) methodsOf(p *pkg) map[*gotypes.TypeName][]method {
	if u.methods[p] != nil {
		return u.methods[p]
	}
	byType := map[*gotypes.TypeName][]method{}
	for name, methods := range p.methods {
		obj, ok := p.types.Scope().Lookup(name).(*gotypes.TypeName)
		if !ok {
			continue
		}
		typ := gotypes.Unalias(obj.Type())
		if pointer, ok := typ.(*gotypes.Pointer); ok {
			typ = gotypes.Unalias(pointer.Elem())
			for _, m := range methods {
				m.Pointer = true
			}
		}
		if named, ok := typ.(*gotypes.Named); ok {
			byType[named.Obj()] = append(byType[named.Obj()], methods...)
		}
	}
	u.methods[p] = byType
	return byType
}

func (u *Universe) addMethod(t *types.Type, name string, receiver *types.Type, in *gotypes.Signature, place Place) {
	shared := u.signatures[in]
	if shared == nil {
		shared = &types.Signature{Parameters: paramsOf(in.Params()), Results: paramsOf(in.Results()), Variadic: in.Variadic()}
		u.signatures[in] = shared
	}
	signature := *shared
	signature.Receiver = receiver
	m := &types.Type{Kind: types.Func, Signature: &signature, GoType: in}
	if t.Methods == nil {
		t.Methods = map[string]*types.Type{}
	}
	t.Methods[name], u.places[m] = m, place
}

// paramsOf names the types in a signature, without their fields or methods.
func paramsOf(tuple *gotypes.Tuple) (params []*types.ParamResult) {
	for v := range tuple.Variables() {
		typ := gotypes.Unalias(v.Type())
		t := &types.Type{Name: nameOf(typ), GoType: typ}
		if typ == gotypes.Typ[gotypes.Invalid] {
			t.Kind = Invalid
		}
		params = append(params, &types.ParamResult{Name: v.Name(), Type: t})
	}
	return params
}

// ExplainMethod says why a method's signature didn't resolve.
func (u *Universe) ExplainMethod(m *types.Type) (reason, remedy string) {
	signature, _ := m.GoType.(*gotypes.Signature)
	return u.Explain(u.Place(m), u.signaturePlaces[signature])
}
