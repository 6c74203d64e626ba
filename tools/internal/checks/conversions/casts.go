package conversions

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// casts returns an error for each cast that changes what a value means.
func (f function) casts() (problems finding.List) {
	compared := map[[2]types.Type]bool{}
	for node := range ast.Preorder(f.decl.Body) {
		to, operand := f.cast(node)
		if to == nil {
			continue
		}
		from, field := f.Info.TypeOf(operand), f.FieldAt(f.decl, node.Pos())
		if through, inner := f.cast(operand); through == types.Typ[types.UnsafePointer] {
			from = f.Info.TypeOf(inner)
			problems = append(problems, f.swapped(from, to, compared)...)
			// conversion-gen casts a list of one type even if that has a function to itself.
			for from != nil && types.Identical(from, to) && element(from) != nil {
				from, to = element(from), element(to)
			}
			if from == nil || !types.Identical(from, to) {
				continue
			}
		}
		// For the element of a pointer, list or map, conversion-gen casts without looking for a function.
		if from == nil || f.mayRedo(field) {
			continue
		}
		if passed := f.written.find(from, to); passed != nil && (f.IsFirstParty(passed) || !types.Identical(from, to)) && !f.Above(passed).Has("+k8s:conversion-fn=") {
			at, subject := f.Subject(f.in, field)
			problems = append(problems, finding.New(at, f.redo(), "%s holds a %s, which conversion-gen casts to %s without calling %s", subject, f.Spell(from), f.Spell(to), passed.FullName()))
		}
	}
	return problems
}

// mayRedo reports whether a hand-written twin may convert a field again. The twin can't if it only hands its arguments
// to this function, and never names the field.
func (f function) mayRedo(field *types.Var) bool {
	own := f.decl.Name.Name + "()"
	isOtherCall := func(name string) bool { return name != own && strings.HasSuffix(name, "()") }
	return f.isWrapped && (field == nil || !slices.Contains(f.wrapper, own) || slices.Contains(f.wrapper, "."+field.Name()) || slices.ContainsFunc(f.wrapper, isOtherCall))
}

// redo returns the remedy of converting a field by hand.
func (f function) redo() string {
	if f.isWrapped {
		return "convert the field in " + functionName(f.in, f.out) + ", after " + f.decl.Name.Name
	}
	return f.wrap()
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
		if field.Name() == other.Name() || !has(theirs, field.Name()) && !isAmbiguous(ours, theirs, field) {
			problems = append(problems, f.swapped(field.Type(), other.Type(), compared)...)
			continue
		}
		at := field
		if !f.IsFirstParty(field) {
			at = other
		}
		return append(problems, finding.New(f.Position(at.Pos()), "give the fields of both the same names in the same order, or "+f.write(from, to),
			"the value of %s.%s would end up in %s.%s: their fields have another order or other names, and conversion-gen casts one to the other", f.Spell(from), field.Name(), f.Spell(to), other.Name()))
	}
	return problems
}

func has(fields []*types.Var, name string) bool {
	return slices.ContainsFunc(fields, func(v *types.Var) bool { return v.Name() == name })
}

// isAmbiguous reports whether a renamed field has the type of another renamed one. Only their order then pairs them.
func isAmbiguous(ours, theirs []*types.Var, field *types.Var) bool {
	return slices.ContainsFunc(ours, func(v *types.Var) bool {
		return v != field && !has(theirs, v.Name()) && types.Identical(v.Type(), field.Type())
	})
}
