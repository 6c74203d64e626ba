// Package defaults checks the output of defaulter-gen, which leaves out some defaults in silence.
package defaults

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

const (
	tag           = "+k8s:defaulter-gen="
	objectPrefix  = "SetObjectDefaults_"
	codeSkipped   = "defaults-skipped"
	codeUnreached = "defaults-unreached"
)

// Check returns the warnings for a file.
func Check(plan *job.Plan, o *typed.Output) (found finding.List) {
	tags := o.Tags(tag)
	if slices.ContainsFunc(tags, func(t typed.Tag) bool { return t.InDoc && t.Value == "false" }) {
		return nil
	}
	w := newWalker(plan, o)
	for _, root := range roots(o, tags) {
		name := objectPrefix + root.Obj().Name()
		if slices.ContainsFunc(o.Functions(), func(f *ast.FuncDecl) bool { return f.Name.Name == name }) {
			w.walk(root, nil)
		} else if example := w.firstDefault(root); example != "" && !w.hasObjectFunction(root) && !o.Silences(codeSkipped, root.Obj()) {
			found = append(found, skipped(o, root, tags, example))
		}
	}
	return slices.Concat(found, w.found, w.indirectRoots(tags))
}

// indirectRoots warns of each type that has a SetDefaults function which nothing calls, since the field that a tag names
// is only in a struct that it embeds.
func (w *walker) indirectRoots(tags []typed.Tag) (found finding.List) {
	for t, functions := range w.functions {
		if t.Obj().Pkg() != w.Package || w.done[t] || w.isCovered(t) || w.Around(t.Obj()).Values(tag) != nil || w.Silences(codeUnreached, t.Obj()) {
			continue
		}
		for _, asked := range tags {
			if field, path, _ := types.LookupFieldOrMethod(t, true, w.Package, asked.Value); field != nil && len(path) > 1 {
				found = append(found, finding.Finding{
					At: w.Position(t.Obj().Pos()), Code: codeUnreached, Remedy: "put " + tag + "true and a blank line above the type's comment",
					Message: fmt.Sprintf("%s gets %s only from a struct that it embeds, so nothing calls %s", t.Obj().Name(), asked.Value, functions[0].Name()),
				})
			}
		}
	}
	return found
}

// roots returns the types that the tags ask for, whether or not they stand where defaulter-gen looks.
func roots(o *typed.Output, tags []typed.Tag) (found []*types.Named) {
	p := o.Package
	for _, input := range o.Tags("+k8s:defaulter-gen-input=") {
		if other, err := o.Import(input.Value); err == nil {
			p = other
		}
	}
	isAskedFor := func(field *types.Var) bool {
		return slices.ContainsFunc(tags, func(t typed.Tag) bool { return t.Value == field.Name() })
	}
	for _, name := range p.Scope().Names() {
		object, _ := p.Scope().Lookup(name).(*types.TypeName)
		if object == nil || !object.Exported() {
			continue
		}
		own := o.Around(object).Values(tag)
		if t, ok := object.Type().(*types.Named); ok && !slices.Contains(own, "false") && (slices.Contains(own, "true") || slices.ContainsFunc(typed.Fields(t), isAskedFor)) {
			found = append(found, t)
		}
	}
	return found
}

// skipped explains why a type that has defaults got no function.
func skipped(o *typed.Output, root *types.Named, tags []typed.Tag, example string) finding.Finding {
	name := root.Obj().Name()
	f := finding.Finding{At: o.Position(root.Obj().Pos()), Code: codeSkipped, Message: fmt.Sprintf("defaulter-gen wrote no function for %s, so nothing applies %s", name, example)}
	inDoc := func(t typed.Tag) bool { return t.InDoc }
	asks := func(t typed.Tag) bool {
		return slices.ContainsFunc(typed.Fields(root), func(field *types.Var) bool { return field.Name() == t.Value })
	}
	switch {
	case slices.ContainsFunc(tags, func(t typed.Tag) bool { return inDoc(t) && asks(t) }),
		slices.ContainsFunc(tags, inDoc) && o.Around(root.Obj()).Has(tag) && !o.Above(root.Obj()).Has(tag):
		f.Remedy = fmt.Sprintf("it overlooks the functions of packages that sort after this one, unless the type has a default of its own: declare func SetDefaults_%s(*%s) {} here", name, o.Spell(root))
		return f
	case slices.ContainsFunc(tags, inDoc) && o.Above(root.Obj()).Has(tag):
		f.Remedy = "put a blank line between the tag and the type's comment"
	default:
		f.Remedy = "add " + tag + "TypeMeta to doc.go: no tag counts without one there"
	}
	// The place is that of the last tag above the type, or else of one that names its field.
	at := f.At
	for _, t := range tags {
		if asks(t) && f.At == at || t.Value == "true" && t.At.File == at.File && t.At.Line < at.Line && o.Around(root.Obj()).Has(tag) {
			f.At = t.At
		}
	}
	return f
}

func isDefaulter(f *types.Func, name string) bool {
	return f.Signature().Results().Len() == 0 && (f.Name() == objectPrefix+name || strings.HasPrefix(f.Name()+"_", "SetDefaults_"+name+"_"))
}
