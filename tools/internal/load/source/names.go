package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Uses returns the names that a node refers to, each as name or qualifier.name, and enforces the nesting limit.
func (f *File) Uses(root ast.Node) (names []string) {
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
			f.Errors = append(f.Errors, finding.New(finding.Position{File: f.Tokens.Name(), Line: f.Line(node.Pos())},
				"give an inner part a name of its own", "a type nests more than %d levels deep, which is the limit", MaxNesting))
			return false
		}
		depths = append(depths, depth)
		return true
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// DependsOnVariableSize reports whether a declaration with these uses may depend on a variable's size, as [len(table)]int does.
func DependsOnVariableSize(uses []string) bool {
	return slices.ContainsFunc(uses, func(use string) bool { return use == "len" || use == "cap" || strings.HasPrefix(use, "unsafe.") })
}

// IsExportedArray reports whether another package may take the length of a variable, as a constant.
func IsExportedArray(spec *ast.ValueSpec) bool {
	typ := spec.Type
	if len(spec.Values) == 1 && typ == nil {
		if literal, ok := spec.Values[0].(*ast.CompositeLit); ok {
			typ = literal.Type
		}
	}
	array, ok := typ.(*ast.ArrayType)
	return ok && array.Len != nil && slices.ContainsFunc(spec.Names, (*ast.Ident).IsExported)
}

// Declared returns the names that a declaration declares.
func Declared(decl *ast.GenDecl) (names []string) {
	for _, spec := range decl.Specs {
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

// Aliased returns the unqualified targets of a declaration's aliases. A target may get methods through its alias.
func Aliased(decl *ast.GenDecl) (targets []string, hasAlias bool) {
	for _, spec := range decl.Specs {
		if s, ok := spec.(*ast.TypeSpec); ok && s.Assign.IsValid() {
			hasAlias = true
			if target, _, _ := Receiver(s.Type); target != "" && types.Universe.Lookup(target) == nil {
				targets = append(targets, target)
			}
		}
	}
	return targets, hasAlias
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

var notInIdentifier = regexp.MustCompile(`[^\pL\p{Nd}_]`)

// PackageName names a package that has no files after its folder.
func PackageName(importPath string) string {
	name := notInIdentifier.ReplaceAllString(path.Base(importPath), "_")
	if !token.IsIdentifier(name) || name == "_" {
		name = "_" + name
	}
	return name
}
