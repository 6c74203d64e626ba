// Package conversions checks the output of conversion-gen, which exits with 0 even if that doesn't compile, or
// loses values.
package conversions

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A function is a generated autoConvert function.
type function struct {
	*typed.Output
	decl    *ast.FuncDecl
	in, out *types.Named
	// isWrapped is true if its twin, the exported Convert_ function, is hand-written, and so may convert the fields that it skips.
	isWrapped bool
	// wrapper holds what the body of that twin mentions, if it is in this package.
	wrapper []string
	written functions
}

// Check returns the errors in a file.
func Check(plan *job.Plan, o *typed.Output) (problems finding.List) {
	if len(o.Functions()) == 0 {
		return misplacedTags(o)
	}
	written := handWritten(plan, o)
	for _, decl := range o.Functions() {
		f := function{Output: o, written: written, decl: decl, in: o.Parameter(decl, 0), out: o.Parameter(decl, 1)}
		if !strings.HasPrefix(decl.Name.Name, "autoConvert_") || f.in == nil || f.out == nil {
			continue
		}
		f.isWrapped = written.find(f.in, f.out) != nil
		if i := slices.IndexFunc(plan.Bodies, func(b job.Body) bool { return b.Function == functionName(f.in, f.out) }); i >= 0 {
			f.wrapper = plan.Bodies[i].Mentions
		}
		problems = slices.Concat(problems, f.admissions(), f.casts())
	}
	return problems
}

// misplacedTags explains a run that wrote nothing.
func misplacedTags(o *typed.Output) (problems finding.List) {
	for _, tag := range o.Tags("+k8s:conversion-gen=") {
		if !tag.InDoc && tag.Value != "false" {
			problems = append(problems, finding.New(tag.At, "move it to doc.go", "conversion-gen ignores this tag, and wrote no conversion"))
		}
	}
	return problems
}

// functions holds the hand-written conversions of a job, by name.
type functions map[string][]*types.Func

func handWritten(plan *job.Plan, o *typed.Output) functions {
	all := functions{}
	for _, importPath := range plan.Lenders {
		p, err := o.Import(importPath)
		if err != nil {
			continue // the tool has reported a package that is missing
		}
		for _, name := range p.Scope().Names() {
			if f, ok := p.Scope().Lookup(name).(*types.Func); ok && f.Signature().Params().Len() == 3 && o.Position(f.Pos()).File != "" {
				all[name] = append(all[name], f)
			}
		}
	}
	return all
}

// find returns nil if no function converts from one type to the other.
func (all functions) find(in, out types.Type) *types.Func {
	for _, f := range all[functionName(in, out)] {
		if p := f.Signature().Params(); types.Identical(p.At(0).Type(), types.NewPointer(in)) && types.Identical(p.At(1).Type(), types.NewPointer(out)) {
			return f
		}
	}
	return nil
}

// functionName returns the name under which conversion-gen looks for a function.
func functionName(in, out types.Type) string {
	return "Convert_" + publicName(in) + "_To_" + publicName(out)
}

func publicName(typ types.Type) string {
	switch t := types.Unalias(typ).(type) {
	case *types.Pointer:
		return "Pointer_" + publicName(t.Elem())
	case *types.Slice:
		return "Slice_" + publicName(t.Elem())
	case *types.Map:
		return "Map_" + publicName(t.Key()) + "_To_" + publicName(t.Elem())
	case *types.Named:
		if p := t.Obj().Pkg(); p != nil {
			return strings.NewReplacer("-", "_", ".", "").Replace(path.Base(p.Path())) + "_" + t.Obj().Name()
		}
	}
	return typ.String()
}

// write returns the remedy of writing a conversion by hand.
func (f function) write(in, out types.Type) string {
	// An array or an anonymous struct has no function of its own.
	if !token.IsIdentifier(functionName(in, out)) {
		return f.wrap()
	}
	return fmt.Sprintf("in %s, write func %s(in *%s, out *%s, s conversion.Scope) error", f.Package.Path(), functionName(in, out), f.Spell(in), f.Spell(out))
}

// wrap returns the remedy of writing the function's exported twin.
func (f function) wrap() string {
	return f.write(f.in, f.out) + "\n  it can call " + f.decl.Name.Name + " for the other fields"
}
