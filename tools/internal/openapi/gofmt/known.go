package gofmt

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// isKnown reports whether a shape's layout is the same whatever was cut out of it: it is one
// function that returns nested literals, or one variable, and has no line whose width matters.
func isKnown(shape string) bool {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", clause+shape, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) != 1 {
		return false
	}
	line := files.File(file.Pos()).Line
	known := true
	ast.Inspect(file.Decls[0], func(node ast.Node) bool {
		switch n := node.(type) {
		case nil, *ast.GenDecl, *ast.ValueSpec, *ast.FuncDecl, *ast.FuncType, *ast.FieldList, *ast.Field, *ast.ReturnStmt,
			*ast.Ident, *ast.BasicLit, *ast.UnaryExpr, *ast.CallExpr, *ast.IndexExpr, *ast.ArrayType, *ast.MapType:
		case *ast.BlockStmt: // a short body may stay on one line
			known = known && len(n.List) == 1 && line(n.Lbrace) < line(n.List[0].Pos())
		case *ast.InterfaceType:
			known = known && n.Methods.List == nil
		case *ast.SelectorExpr: // a name may or may not be a selector
			known = known && line(n.X.End()) == line(n.End())
		case *ast.CompositeLit: // the widths of other elements would decide which pairs are aligned
			isPair := func(e ast.Expr) bool { _, ok := e.(*ast.KeyValueExpr); return ok }
			known = known && !slices.ContainsFunc(n.Elts, func(e ast.Expr) bool { return isPair(e) != isPair(n.Elts[0]) })
		case *ast.KeyValueExpr:
			known = known && isKnownKey(n, line)
		default:
			known = false
		}
		return known
	})
	return known
}

// isKnownKey accepts a key that was cut out only before a value of several lines, which is never aligned.
func isKnownKey(pair *ast.KeyValueExpr, line func(token.Pos) int) bool {
	switch key := pair.Key.(type) {
	case *ast.Ident:
		return true
	case *ast.BasicLit:
		value, ok := pair.Value.(*ast.CompositeLit)
		return key.Value != anyString || ok && value.Elts != nil && line(value.Lbrace) < line(value.Elts[0].Pos())
	}
	return false
}
