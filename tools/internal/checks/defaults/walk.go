package defaults

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A walker follows types as defaulter-gen does, and notes where that stops too soon.
type walker struct {
	*typed.Output
	// functions holds the hand-written defaulters, by the type that each is for.
	functions map[*types.Named][]*types.Func
	// examples holds the results of firstDefault.
	examples map[types.Type]string
	// open holds the types being walked, and done those that have been.
	open, done map[*types.Named]bool
	found      finding.List
}

func newWalker(plan *job.Plan, o *typed.Output) *walker {
	w := &walker{Output: o, functions: map[*types.Named][]*types.Func{}, examples: map[types.Type]string{}, open: map[*types.Named]bool{}, done: map[*types.Named]bool{}}
	for _, importPath := range plan.Lenders {
		p, err := o.Import(importPath)
		if err != nil {
			continue // the tool has reported a package that is missing
		}
		for _, name := range p.Scope().Names() {
			f, ok := p.Scope().Lookup(name).(*types.Func)
			if !ok || f.Signature().Params().Len() != 1 || o.Position(f.Pos()).File == "" {
				continue
			}
			if pointer, ok := f.Signature().Params().At(0).Type().(*types.Pointer); ok {
				if t, ok := types.Unalias(pointer.Elem()).(*types.Named); ok && isDefaulter(f, t.Obj().Name()) {
					w.functions[t] = append(w.functions[t], f)
				}
			}
		}
	}
	return w
}

func (w *walker) hasObjectFunction(t *types.Named) bool {
	return slices.ContainsFunc(w.functions[t], func(f *types.Func) bool { return strings.HasPrefix(f.Name(), objectPrefix) })
}

// isCovered reports whether a hand-written function is in charge of all that a type holds.
func (w *walker) isCovered(t *types.Named) bool {
	return w.hasObjectFunction(t) || slices.ContainsFunc(w.functions[t], func(f *types.Func) bool { return w.Above(f).Contains(tag + "covers") })
}

// firstDefault names a function or marker that applies to a type or to something in it, or returns "".
func (w *walker) firstDefault(root types.Type) string {
	if example, known := w.examples[root]; known {
		return example
	}
	seen := map[types.Type]bool{}
	for todo := []types.Type{root}; len(todo) > 0; todo = todo[1:] {
		t := types.Unalias(todo[0])
		if example, known := w.examples[t]; seen[t] || known && example == "" {
			continue
		}
		seen[t] = true
		if example := w.ownDefault(t); example != "" {
			w.examples[root] = example
			return example
		}
		for _, field := range typed.Fields(t) {
			todo = append(todo, field.Type())
		}
		if holder, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			todo = append(todo, holder.Elem())
		}
	}
	for t := range seen {
		w.examples[t] = ""
	}
	return ""
}

func (w *walker) ownDefault(t types.Type) string {
	if named, ok := t.(*types.Named); ok && w.functions[named] != nil {
		return w.functions[named][0].Name()
	}
	for _, field := range typed.Fields(t) {
		_, isPointer := field.Type().Underlying().(*types.Pointer)
		for _, value := range w.Above(field).Values("+default=") {
			if isPointer || !slices.Contains([]string{"", `""`, "0", "0.0", "false"}, value) {
				return fmt.Sprintf("the +default of %s.%s", w.Spell(t), field.Name())
			}
		}
	}
	return ""
}

// A step is a field on the way to a type.
type step struct {
	owner *types.Named
	field *types.Var
}

// walk goes through a type. at is the last first-party field on the way to it, or nil.
func (w *walker) walk(typ types.Type, at *step) {
	named, _ := types.Unalias(typ).(*types.Named)
	switch {
	case named == nil:
	case w.isCovered(named):
		return
	case w.open[named]:
		// A type with a generated function calls that for itself.
		if own := w.Package.Scope().Lookup(objectPrefix + named.Obj().Name()); own == nil {
			w.report(at, named, "is recursive, and defaulter-gen stops there")
		}
		return
	case w.done[named] && typed.Fields(named) != nil:
		return
	default:
		w.open[named], w.done[named] = true, true
		defer delete(w.open, named)
	}
	if named != nil && named.TypeArgs() != nil {
		for argument := range named.TypeArgs().Types() {
			w.report(at, argument, "is generic, and defaulter-gen skips what its type arguments hold")
		}
	}
	switch t := typ.Underlying().(type) {
	case *types.Map:
		w.report(at, t.Elem(), "holds a map, whose values defaulter-gen skips")
	case *types.Struct:
		for field := range t.Fields() {
			if named != nil && (at == nil || w.IsFirstParty(field)) {
				w.walk(field.Type(), &step{named, field})
			} else {
				w.walk(field.Type(), at)
			}
		}
	case interface{ Elem() types.Type }:
		w.walk(t.Elem(), at)
	}
}

func (w *walker) report(at *step, skipped types.Type, why string) {
	example := w.firstDefault(skipped)
	if at == nil || example == "" || w.Silences(codeUnreached, at.field, at.owner.Obj()) {
		return
	}
	place, subject := w.Subject(at.owner, at.field)
	w.found = append(w.found, finding.Finding{
		At: place, Code: codeUnreached, Message: fmt.Sprintf("%s %s, so they don't get %s", subject, why, example),
		Remedy: fmt.Sprintf("default them in SetDefaults_%s, and put +openapi:ignore=%s above the field", at.owner.Obj().Name(), codeUnreached),
	})
}
