package marker

import (
	"go/ast"
	"go/token"
	"sort"
)

// Scope says whether controller-gen takes a marker for the package's. gengo's rule is another: all of doc.go counts.
type Scope int

// The scopes.
const (
	// Local is in a declaration, in the comment that touches one, or in a /* */ comment.
	Local Scope = iota
	// Package stands free.
	Package
	// TypeOrPackage is in the last free comment before a type. It is the package's unless types have a marker of that name.
	TypeOrPackage
)

// scopeOf returns the scope of the // lines in a file's comment with this index.
func scopeOf(syntax *ast.File, index int) Scope {
	group, decls := syntax.Comments[index], syntax.Decls
	d := sort.Search(len(decls), func(i int) bool { return decls[i].End() > group.Pos() })
	switch {
	case group.Pos() < syntax.Name.Pos():
		return Package
	case d < len(decls) && decls[d].Pos() < group.Pos():
		return scopeInside(syntax, index, decls[d])
	case d > 0 && group == trailing(onlySpec(decls[d-1])):
		return Local
	case d == len(decls):
		return Package
	case group == docOf(decls[d]):
		return Local
	}
	if _, isType := onlySpec(decls[d]).(*ast.TypeSpec); isType && isLastFree(syntax, index, decls[d]) {
		return TypeOrPackage
	}
	return Package
}

// scopeInside is Local, except between the types of a type declaration, at any depth.
func scopeInside(syntax *ast.File, index int, decl ast.Decl) (scope Scope) {
	group := syntax.Comments[index]
	ast.Inspect(decl, func(node ast.Node) bool {
		gen, ok := node.(*ast.GenDecl)
		if node == nil || node.Pos() > group.Pos() || node.End() <= group.Pos() {
			return false
		} else if !ok || gen.Tok != token.TYPE {
			return true
		}
		s := sort.Search(len(gen.Specs), func(i int) bool { return gen.Specs[i].End() > group.Pos() })
		if s < len(gen.Specs) && isLastFree(syntax, index, gen.Specs[s]) && (s == 0 || group != trailing(gen.Specs[s-1])) {
			scope = TypeOrPackage
		}
		return false
	})
	return scope
}

// isLastFree reports whether a comment is the last before a node, apart from the one that touches it.
func isLastFree(syntax *ast.File, index int, node ast.Node) bool {
	group, later := syntax.Comments[index], syntax.Comments[index+1:]
	return group.Pos() < node.Pos() && group != docOf(node) && (len(later) == 0 || later[0] == docOf(node) || later[0].Pos() > node.Pos())
}

// trailing returns the comment that ends a spec's line, which controller-gen passes over.
func trailing(spec ast.Spec) *ast.CommentGroup {
	switch s := spec.(type) {
	case *ast.ImportSpec:
		return s.Comment
	case *ast.TypeSpec:
		return s.Comment
	case *ast.ValueSpec:
		return s.Comment
	}
	return nil
}

// onlySpec returns nil for a function, and for a declaration with parentheses.
func onlySpec(decl ast.Decl) ast.Spec {
	if gen, ok := decl.(*ast.GenDecl); ok && !gen.Lparen.IsValid() && len(gen.Specs) == 1 {
		return gen.Specs[0]
	}
	return nil
}

func docOf(node ast.Node) *ast.CommentGroup {
	switch n := node.(type) {
	case *ast.FuncDecl:
		return n.Doc
	case *ast.GenDecl:
		return n.Doc
	case *ast.TypeSpec:
		return n.Doc
	}
	return nil
}
