package source

import (
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Uses returns the names that a node refers to, each as name or qualifier.name, and enforces the nesting limit.
func (f *File) Uses(root ast.Node) (names []string) {
	if known, ok := f.uses[root]; ok {
		return known
	}
	var depths []int
	var fieldNames []*ast.Ident
	ast.Inspect(root, func(node ast.Node) bool {
		if node == nil {
			depths = depths[:len(depths)-1]
			return true
		}
		depth := 0
		if len(depths) > 0 {
			depth = depths[len(depths)-1]
		}
		switch n := node.(type) {
		case *ast.Field:
			fieldNames = n.Names
		case *ast.Ident:
			if len(fieldNames) > 0 && fieldNames[0] == n {
				fieldNames = fieldNames[1:]
			} else {
				names = append(names, n.Name)
			}
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok {
				names = append(names, id.Name+"."+n.Sel.Name)
				return false
			}
		case *ast.ArrayType, *ast.StructType, *ast.MapType, *ast.StarExpr, *ast.ChanType, *ast.FuncType, *ast.InterfaceType, *ast.IndexExpr, *ast.IndexListExpr:
			depth++
		}
		if depth > MaxNesting {
			f.errors = append(f.errors, finding.New(finding.Position{File: f.Path(), Line: f.Line(node.Pos())},
				"give an inner part a name of its own", "a type nests more than %d levels deep, which is the limit", MaxNesting))
			return false
		}
		depths = append(depths, depth)
		return true
	})
	slices.Sort(names)
	f.uses[root] = slices.Clip(slices.Compact(names))
	return f.uses[root]
}

// Symbols is how a declaration is connected to others.
type Symbols struct {
	// Names holds what it declares. Uses holds the names that it refers to, each as name or qualifier.name.
	Names, Uses []string
	// Joins holds those of Uses that need it in turn: a type may get methods through its alias.
	Joins []string
}

// Symbols returns the symbols of a declaration that is no function.
func (f *File) Symbols(decl *ast.GenDecl) Symbols {
	symbols := Symbols{Names: declared(decl.Specs...), Uses: f.Uses(decl)}
	for _, spec := range decl.Specs {
		if !IsAlias(spec) {
			continue
		}
		if target, _, _ := Receiver(spec.(*ast.TypeSpec).Type); target != "" {
			symbols.Joins = append(symbols.Joins, target)
		}
	}
	return symbols
}

// IsAlias reports whether a spec declares an alias.
func IsAlias(spec ast.Spec) bool {
	s, isType := spec.(*ast.TypeSpec)
	return isType && s.Assign.IsValid()
}

func declared(specs ...ast.Spec) (names []string) {
	for _, spec := range specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, s.Name.Name)
		case *ast.ValueSpec:
			for _, id := range s.Names {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

// TypeParameters returns the names in a list of them, which may be nil.
func TypeParameters(list *ast.FieldList) (names []string) {
	for i := 0; list != nil && i < len(list.List); i++ {
		for _, id := range list.List[i].Names {
			names = append(names, id.Name)
		}
	}
	return names
}

// Receiver takes apart T, *T or *T[P, Q]. The name is empty for any other type.
func Receiver(expr ast.Expr) (name string, pointer bool, params []string) {
	expr = ast.Unparen(expr)
	if star, ok := expr.(*ast.StarExpr); ok {
		expr, pointer = ast.Unparen(star.X), true
	}
	var indices []ast.Expr
	switch e := expr.(type) {
	case *ast.IndexExpr:
		expr, indices = e.X, []ast.Expr{e.Index}
	case *ast.IndexListExpr:
		expr, indices = e.X, e.Indices
	}
	for _, index := range indices {
		if id, ok := index.(*ast.Ident); ok {
			params = append(params, id.Name)
		}
	}
	if id, ok := expr.(*ast.Ident); ok {
		name = id.Name
	}
	return name, pointer, params
}

// This pattern is compiled on first use, since its Unicode classes would slow the start of every action.
var notInIdentifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\pL\p{Nd}_]`) })

// PackageName names a package that has no files after its folder.
func PackageName(importPath string) string {
	name := notInIdentifier().ReplaceAllString(path.Base(importPath), "_")
	if !token.IsIdentifier(name) || name == "_" {
		name = "_" + name
	}
	return name
}
