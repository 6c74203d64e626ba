package conversions

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// admissions returns an error for each comment in which conversion-gen says that it left something out.
func (f function) admissions() (problems finding.List) {
	all := f.Syntax.Comments
	first, _ := slices.BinarySearchFunc(all, f.decl, func(g *ast.CommentGroup, d *ast.FuncDecl) int { return int(g.Pos() - d.Pos()) })
	var blamed []*types.Var
	for _, group := range all[first:] {
		if group.Pos() > f.decl.End() {
			break
		}
		for _, comment := range group.List {
			label, text, _ := strings.Cut(comment.Text, ": ")
			field := f.FieldAt(f.decl, comment.Pos())
			if pair, isMissing := strings.CutPrefix(text, "Provide conversion function to convert "); isMissing {
				problems = append(problems, f.missingPair(field, pair, &blamed))
			} else if !f.isWrapped && (label == "// FIXME" || label == "// WARNING" && !strings.Contains(text, "does not have json tag")) {
				problems = append(problems, f.skipped(field, text))
			}
		}
	}
	return problems
}

// skipped reports a field that isn't converted. The text may start with in.Field or out.Field.
func (f function) skipped(field *types.Var, text string) finding.Finding {
	owner := f.in
	if typed.Fields(owner) == nil {
		owner = f.out // in is url.Values
	}
	first, rest, _ := strings.Cut(text, " ")
	if _, name, isField := strings.Cut(first, "."); isField {
		if i := slices.IndexFunc(typed.Fields(owner), func(v *types.Var) bool { return v.Name() == name }); i >= 0 {
			field, text = typed.Fields(owner)[i], rest
		}
	} else {
		text = "loses its values: " + text
	}
	at, subject := f.Subject(owner, field)
	if owner == f.out {
		return finding.New(at, f.wrap(), "%s, converted from %s, %s", subject, f.Spell(f.in), text)
	}
	return finding.New(at, f.wrap(), "%s, converted to %s, %s", subject, f.Spell(f.out), text)
}

// missingPair reports two types that have no function. field is nil where the generated code names none; then it is
// the first of that type which the code doesn't mention, and which isn't blamed already.
func (f function) missingPair(field *types.Var, pair string, blamed *[]*types.Var) finding.Finding {
	from, to, _ := strings.Cut(pair, " to ")
	for _, v := range typed.Fields(f.in) {
		if field == nil && f.Spell(types.Unalias(v.Type())) == from && !f.mentions(v) && !slices.Contains(*blamed, v) {
			field, *blamed = v, append(*blamed, v)
		}
	}
	at, subject := f.Subject(f.in, field)
	remedy := "write that conversion by hand"
	if in, out := f.typeCalled(f.in, from), f.typeCalled(f.out, to); in != nil && out != nil {
		remedy = f.write(in, out)
	}
	return finding.New(at, remedy+"\n  if another package has it, run Gazelle, or add that to peers with a # keep comment", "%s needs a conversion from %s to %s, and there is none", subject, from, to)
}

func (f function) mentions(field *types.Var) bool {
	for node := range ast.Preorder(f.decl.Body) {
		if id, ok := node.(*ast.Ident); ok && f.Info.Uses[id] == field {
			return true
		}
	}
	return false
}

// typeCalled returns the type with this spelling among those of a struct's fields and their elements, or nil.
func (f function) typeCalled(owner *types.Named, spelling string) types.Type {
	for _, field := range typed.Fields(owner) {
		for t, depth := field.Type(), 0; t != nil && depth < 10; t, depth = element(t), depth+1 {
			if f.Spell(types.Unalias(t)) == spelling {
				return types.Unalias(t)
			}
		}
	}
	return nil
}

// element returns what a pointer, list or map holds, and nil for any other type.
func element(t types.Type) types.Type {
	if holder, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return holder.Elem()
	}
	return nil
}
