package summary

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// A variable is a declaration that is dropped unless a type or constant depends on its size, as in [len(table)]int.
type variable struct {
	spec *ast.ValueSpec
	from *reducer
}

func (r *reducer) noteVariables(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		v := variable{spec.(*ast.ValueSpec), r}
		for _, id := range v.spec.Names {
			if id.Name != "_" {
				r.values = append(r.values, id.Name)
			}
		}
		if source.IsExportedArray(v.spec) {
			r.file.Decls = append(r.file.Decls, v.decl())
		} else {
			r.variables = append(r.variables, v)
		}
	}
}

func (v variable) decl() Decl {
	spec := *v.spec
	spec.Doc, spec.Comment = nil, nil
	if spec.Type != nil {
		spec.Values = nil // the type alone gives the size
	}
	d := Decl{Kind: Variable, Line: v.from.Line(spec.Pos()), Source: "var " + string(v.from.text(spec.Pos(), &spec)), Uses: v.from.Uses(&spec)}
	for _, id := range spec.Names {
		d.Names = append(d.Names, id.Name)
	}
	return d
}

// keepMeasuredVariables adds to a package's files the variables that their declarations depend on.
func keepMeasuredVariables(parts []part) {
	var wanted []string
	for _, p := range parts {
		for _, d := range p.file.Decls {
			if source.DependsOnVariableSize(d.Uses) {
				wanted = append(wanted, d.Uses...)
			}
		}
	}
	if wanted == nil {
		return
	}
	type located struct {
		variable
		file *File
	}
	byName := map[string]located{}
	for i, p := range parts {
		for _, v := range p.variables {
			for _, id := range v.spec.Names {
				byName[id.Name] = located{v, &parts[i].file}
			}
		}
	}
	delete(byName, "_")
	for ; len(wanted) > 0; wanted = wanted[1:] {
		name, _, _ := strings.Cut(wanted[0], ".")
		v, ok := byName[name]
		if !ok {
			continue
		}
		d := v.decl()
		for _, name := range d.Names {
			delete(byName, name)
		}
		v.file.Decls, wanted = append(v.file.Decls, d), append(wanted, d.Uses...)
	}
	for _, p := range parts {
		slices.SortStableFunc(p.file.Decls, func(a, b Decl) int { return a.Line - b.Line })
	}
}
