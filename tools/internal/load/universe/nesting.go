package universe

import (
	"go/ast"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// The limits on named types that contain each other directly. The type checker takes cubic time in
// their depth, and visits each as often as it occurs.
const (
	maxContainedDepth = 500
	maxContainedTypes = 1_000_000
)

type extent struct{ depth, types int }

// A gauge measures the types of one package, before the type checker sees them.
type gauge struct {
	specs   map[string]*ast.TypeSpec
	extents map[string]extent
}

func (l *loader) checkNesting(files []*ast.File) error {
	g := gauge{map[string]*ast.TypeSpec{}, map[string]extent{}}
	var specs []*ast.TypeSpec
	for _, f := range files {
		for _, decl := range f.Decls {
			if gen, ok := decl.(*ast.GenDecl); ok {
				for _, spec := range gen.Specs {
					if t, ok := spec.(*ast.TypeSpec); ok {
						g.specs[t.Name.Name], specs = t, append(specs, t)
					}
				}
			}
		}
	}
	for _, spec := range specs {
		if e := g.measure(spec.Name, false, 0); e.depth > maxContainedDepth || e.types > maxContainedTypes {
			return finding.New(l.place(spec.Pos()).Position, "hold an inner struct through a pointer",
				"%s contains named types more than %d levels deep or %d in all, which are the limits", spec.Name.Name, maxContainedDepth, maxContainedTypes)
		}
	}
	return nil
}

// measure follows a type expression. What isn't held by value adds only depth, and only outside a struct.
func (g gauge) measure(expr ast.Expr, inStruct bool, depth int) (e extent) {
	var element ast.Expr
	switch x := expr.(type) {
	case *ast.Ident:
		e, known := g.extents[x.Name]
		if known || g.specs[x.Name] == nil {
			return e
		}
		if depth > maxContainedDepth {
			return extent{depth: depth}
		}
		g.extents[x.Name] = extent{} // ends a cycle
		e = g.measure(g.specs[x.Name].Type, false, depth+1)
		g.extents[x.Name] = extent{e.depth + 1, e.types + 1}
		return g.extents[x.Name]
	case *ast.StructType:
		for _, field := range x.Fields.List {
			inner := g.measure(field.Type, true, depth)
			e = extent{max(e.depth, inner.depth), min(e.types+inner.types*max(1, len(field.Names)), maxContainedTypes)}
		}
	case *ast.ParenExpr:
		return g.measure(x.X, inStruct, depth)
	case *ast.ArrayType:
		if x.Len != nil {
			return g.measure(x.Elt, inStruct, depth)
		}
		element = x.Elt
	case *ast.MapType:
		element = x.Value
	case *ast.StarExpr:
		element = x.X
	}
	if element != nil && !inStruct {
		e.depth = g.measure(element, false, depth).depth
	}
	return e
}
