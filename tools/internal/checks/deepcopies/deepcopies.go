// Package deepcopies finds the fields that are copied by a method that their type doesn't have.
package deepcopies

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/foreign"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Verify refuses a call of DeepCopyInto on a type of the standard library. Any other type may have that method in a
// generated file, which no job sees.
func Verify(plan *job.Plan, result *runner.Result) (_ finding.List, err error) {
	if plan.File == "" || !foreign.MayUseStdlib(plan) {
		return nil, nil
	}
	output, err := typed.Load(plan, plan.GoFile(result, plan.File, plan.Inputs[0]))
	if err != nil {
		return nil, err
	}
	var problems finding.List
	for _, f := range output.Functions() {
		for node := range ast.Preorder(f.Body) {
			call, isSelector := node.(*ast.SelectorExpr)
			if !isSelector || f.Recv == nil {
				continue
			}
			copied, owner := named(output.Info.TypeOf(call.X)), named(output.Info.TypeOf(f.Recv.List[0].Type))
			if owner != nil && copied == owner && !call.Sel.IsExported() && foreign.Borrowed(output, owner) != nil {
				problems = append(problems, foreign.Borrowed(output, owner)...)
				break
			} else if copied != nil && owner != nil && strings.HasPrefix(call.Sel.Name, "DeepCopy") && foreign.IsStdlib(copied.Obj().Pkg()) && !output.IsFirstParty(copied.Obj()) {
				at, subject := output.Subject(owner, output.FieldAt(f, call.Pos()))
				problem := finding.New(at, foreign.Remedy(copied), "%s holds a %s.%s, which has no DeepCopy methods", subject, copied.Obj().Pkg().Name(), copied.Obj().Name())
				if !slices.Contains(problems, problem) {
					problems = append(problems, problem)
				}
			}
		}
	}
	return nil, problems.Err()
}

// named returns the type that a value is or points to, or nil.
func named(t types.Type) *types.Named {
	if pointer, isPointer := types.Unalias(t).(*types.Pointer); isPointer {
		return named(pointer.Elem())
	}
	n, _ := types.Unalias(t).(*types.Named)
	return n
}
