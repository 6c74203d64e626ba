package conversions

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// casts returns an error for each cast that changes what a value means.
func (f function) casts(written functions) (problems finding.List) {
	compared := map[[2]types.Type]bool{}
	for node := range ast.Preorder(f.decl.Body) {
		to, operand := f.cast(node)
		if to == nil {
			continue
		}
		if through, inner := f.cast(operand); through == types.Typ[types.UnsafePointer] {
			problems = append(problems, f.swapped(f.Info.TypeOf(inner), to, compared)...)
			continue
		}
		// For the element of a pointer, list or map, conversion-gen casts without looking for a function.
		from := f.Info.TypeOf(operand)
		if from == nil || f.isWrapped {
			continue
		}
		if passed := written.find(from, to); passed != nil && !f.Above(passed).Has("+k8s:conversion-fn=") {
			at, subject := f.Subject(f.in, f.FieldAt(f.decl, node.Pos()))
			problems = append(problems, finding.New(at, f.wrap(), "%s holds a %s, which conversion-gen casts to %s without calling %s", subject, f.Spell(from), f.Spell(to), passed.FullName()))
		}
	}
	return problems
}

// cast takes apart T(x). The type is nil for any other node.
func (f function) cast(node ast.Node) (to types.Type, operand ast.Expr) {
	if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 1 && f.Info.Types[call.Fun].IsType() {
		return types.Unalias(f.Info.TypeOf(call.Fun)), call.Args[0]
	}
	return nil, nil
}

// swapped compares two types that share memory. conversion-gen has compared only the types of their fields, and not the names.
func (f function) swapped(from, to types.Type, compared map[[2]types.Type]bool) (problems finding.List) {
	if from == nil || to == nil || types.Identical(from, to) || compared[[2]types.Type{from, to}] {
		return nil
	}
	compared[[2]types.Type{from, to}] = true
	ours, theirs := typed.Fields(from), typed.Fields(to)
	if a, isMap := from.Underlying().(*types.Map); isMap {
		if b, isMap := to.Underlying().(*types.Map); isMap {
			problems = f.swapped(a.Key(), b.Key(), compared)
		}
	}
	if ours == nil || len(ours) != len(theirs) {
		return append(problems, f.swapped(element(from), element(to), compared)...)
	}
	for i, field := range ours {
		other := theirs[i]
		if field.Name() == other.Name() || !slices.ContainsFunc(theirs, func(v *types.Var) bool { return v.Name() == field.Name() }) {
			problems = append(problems, f.swapped(field.Type(), other.Type(), compared)...)
			continue
		}
		at := field
		if !f.IsFirstParty(field) {
			at = other
		}
		return append(problems, finding.New(f.Position(at.Pos()), "put the fields of both in the same order, or "+f.write(from, to),
			"the value of %s.%s would end up in %s.%s: their fields are in another order, and conversion-gen casts one to the other", f.Spell(from), field.Name(), f.Spell(to), other.Name()))
	}
	return problems
}
