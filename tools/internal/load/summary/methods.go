package summary

import (
	"fmt"
	"go/ast"
	"hash/fnv"
	"path/filepath"
	"slices"
	"strings"
)

// HasMethod reports whether a package declares an exported method on a type.
func (p *Package) HasMethod(receiver, name string) bool {
	return slices.ContainsFunc(p.Files, func(f File) bool {
		return slices.ContainsFunc(f.Methods, func(m Method) bool { return m.Receiver == receiver && m.Name == name })
	})
}

// keepMethod records a method's head. Generated files have thousands of methods but few signatures,
// so each signature is kept, and later type-checked, once per file.
func (r *reducer) keepMethod(decl *ast.FuncDecl) {
	if len(decl.Recv.List) != 1 {
		return
	}
	typeName, pointer, params := receiver(decl.Recv.List[0].Type)
	if decl.Type.TypeParams != nil {
		for _, field := range decl.Type.TypeParams.List {
			for _, id := range field.Names {
				params = append(params, id.Name)
			}
		}
	}
	text := " func" + string(r.text(decl.Type.Params.Pos(), decl.Type))
	if params != nil {
		text = "[" + strings.Join(params, ", ") + " any]" + text
	}
	name, known := r.signatures[text]
	if !known {
		file := fnv.New64a()
		_, _ = file.Write([]byte(filepath.Base(r.file.Path))) // a hash never fails
		name = fmt.Sprintf("_signature_%x_%d", file.Sum64(), len(r.signatures))
		r.signatures[text] = name
		r.file.Decls = append(r.file.Decls, Decl{
			Kind: Signature, Line: r.line(decl.Type.Params.Pos()), Source: "type " + name + text, Names: []string{name},
			Uses: r.uses(&ast.FuncType{Params: decl.Type.Params, Results: decl.Type.Results}),
		})
	}
	r.file.Methods = append(r.file.Methods, Method{typeName, decl.Name.Name, pointer, r.line(decl.Pos()), name})
}

// receiver takes apart T, *T or *T[P, Q]. The name is empty for any other type.
func receiver(expr ast.Expr) (name string, pointer bool, params []string) {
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
