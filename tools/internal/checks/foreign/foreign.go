// Package foreign leads from a type that the user can't edit back to their own field that holds it.
package foreign

import (
	"cmp"
	"errors"
	"go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

const meta = ", from k8s.io/apimachinery/pkg/apis/meta/v1"

var replacements = map[string]string{
	"time.Time":      "use metav1.Time" + meta,
	"net/url.URL":    "use a string",
	"net.IPNet":      "use a string",
	"regexp.Regexp":  "use a string",
	"math/big.Int":   "use resource.Quantity, or a string",
	"math/big.Float": "use resource.Quantity, or a string",
}

// Remedy says what to write in place of a type.
func Remedy(t *types.Named) string {
	return cmp.Or(replacements[t.String()], "use a type of your own in its place, with JSON tags")
}

// Borrowed returns an error if a type is defined as a struct of the standard library, whose fields are hidden and whose methods it lacks.
func Borrowed(staged *typed.Output, t *types.Named) finding.List {
	if !slices.ContainsFunc(typed.Fields(t), func(f *types.Var) bool {
		return !f.Exported() && f.Pkg() != t.Obj().Pkg() && IsStdlib(f.Pkg()) && !staged.IsFirstParty(f)
	}) {
		return nil
	}
	remedy, from := "use a string, or a struct of your own with JSON tags", typed.Fields(t)[0].Pkg().Path()
	if from == "time" {
		remedy = replacements["time.Time"] + ", or a struct that embeds it"
	}
	return finding.List{finding.New(staged.Position(t.Obj().Pos()), remedy, "%s is defined as a struct of the package %s, whose fields can't be copied or encoded", t.Obj().Name(), from)}
}

// IsStdlib reports whether the first element of a package's path has no dot. So it is true of a first-party module without
// a dot too.
func IsStdlib(p *types.Package) bool { return p != nil && isStdlib(p.Path()) }

func isStdlib(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

// MayUseStdlib is false if no type of a plan's inputs names a package of the standard library, as in most APIs.
func MayUseStdlib(plan *job.Plan) bool {
	return slices.ContainsFunc(diagnose.NewIndex(plan).ImportedByTypes(), isStdlib)
}

// Explain moves a tool's errors about other people's types to the user's fields that lead to those.
func Explain(plan *job.Plan, result *runner.Result) error {
	var failures, moved finding.List
	if !errors.As(diagnose.Failure(plan, result), &failures) {
		return nil
	}
	staged := typed.Staged(plan)
	for _, failure := range failures {
		var holders finding.List
		if slices.ContainsFunc(plan.Origins.Files, func(o stage.Origin) bool {
			return o.Path == failure.At.File && !o.FirstParty && !slices.Contains(plan.Inputs, o.Package)
		}) {
			s := &search{staged: staged, failure: failure, seen: map[*types.Named]bool{}, leads: map[*types.Named]bool{}}
			holders = s.fromInputs(plan.Inputs)
		}
		if holders == nil {
			holders = finding.List{failure}
		}
		// A type usually has several fields with the same fault.
		for _, f := range holders {
			if !slices.ContainsFunc(moved, func(other finding.Finding) bool { return other.At == f.At && other.Remedy == f.Remedy && f != failure }) {
				moved = append(moved, f)
			}
		}
	}
	return moved
}

// A search looks for the place of one failure.
type search struct {
	staged  *typed.Output
	failure finding.Finding
	// seen holds the user's types that were searched. leads says of each other type whether it leads to the failure.
	seen, leads map[*types.Named]bool
	found       finding.List
}

func (s *search) fromInputs(inputs []string) finding.List {
	for _, input := range inputs {
		p, err := s.staged.Import(input)
		if err != nil {
			continue
		}
		for _, name := range p.Scope().Names() {
			if t, isNamed := p.Scope().Lookup(name).Type().(*types.Named); isNamed && t.Obj().Pkg() == p {
				s.own(t)
			}
		}
	}
	return s.found
}

func (s *search) own(owner *types.Named) {
	if s.seen[owner] {
		return
	}
	s.seen[owner] = true
	if slices.ContainsFunc(typed.Fields(owner), func(f *types.Var) bool { return s.staged.Position(f.Pos()) == s.failure.At }) {
		s.found = append(s.found, Borrowed(s.staged, owner)...)
	}
	for _, field := range typed.Encoded(owner) {
		switch t := held(field.Type()); {
		case t == nil:
		case s.staged.IsFirstParty(t.Obj()) && typed.Fields(t) != nil || t.Obj().Pkg() == owner.Obj().Pkg():
			s.own(t)
		case s.leadsThere(t):
			name, message := t.Obj().Pkg().Name()+"."+t.Obj().Name(), s.failure.Message
			s.found = append(s.found, finding.New(s.staged.Position(field.Pos()), Remedy(t), "%s.%s holds a %s, which has no schema: %s", owner.Obj().Name(), field.Name(), name, message))
		}
	}
}

func (s *search) leadsThere(t *types.Named) bool {
	if verdict, isKnown := s.leads[t]; isKnown {
		return verdict
	}
	s.leads[t] = false
	isThere := func(object types.Object) bool { return s.staged.Position(object.Pos()) == s.failure.At }
	s.leads[t] = isThere(t.Obj()) || slices.ContainsFunc(typed.Fields(t), func(f *types.Var) bool { return isThere(f) }) ||
		slices.ContainsFunc(typed.Encoded(t), func(f *types.Var) bool { return held(f.Type()) != nil && s.leadsThere(held(f.Type())) }) &&
			// A type with MarshalJSON ends the search: metav1.Time embeds a time.Time, but has a schema of its own.
			!s.staged.HasMethod(t.Obj(), "MarshalJSON")
	return s.leads[t]
}

// held returns the named type that a field's values have, inside any pointers, lists and maps, or nil.
func held(t types.Type) *types.Named {
	for range 100 {
		named, isNamed := types.Unalias(t).(*types.Named)
		container, isContainer := t.Underlying().(interface{ Elem() types.Type })
		if !isContainer {
			if isNamed && named.Obj().Pkg() != nil {
				return named.Origin()
			}
			break
		}
		t = container.Elem()
	}
	return nil
}
