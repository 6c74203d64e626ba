package kubetags

import (
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"strconv"
)

// Kinds returns the structs of a file that embed TypeMeta and ObjectMeta, and have JSON tags. Internal versions have none.
func Kinds(syntax *ast.File) (kinds []*ast.TypeSpec) {
	for _, decl := range syntax.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.TYPE {
			for _, spec := range gen.Specs {
				if s := spec.(*ast.TypeSpec); isKind(s) {
					kinds = append(kinds, s)
				}
			}
		}
	}
	return kinds
}

func isKind(spec *ast.TypeSpec) bool {
	body, ok := spec.Type.(*ast.StructType)
	if !ok {
		return false
	}
	var embedded []string
	for _, field := range body.Fields.List {
		if field.Names != nil || field.Tag == nil {
			continue
		}
		tag, _ := strconv.Unquote(field.Tag.Value) // the parser has checked it
		name, _ := field.Type.(*ast.Ident)
		if selector, ok := field.Type.(*ast.SelectorExpr); ok {
			name = selector.Sel
		}
		if _, tagged := reflect.StructTag(tag).Lookup("json"); tagged && name != nil {
			embedded = append(embedded, name.Name)
		}
	}
	return slices.Contains(embedded, "TypeMeta") && slices.Contains(embedded, "ObjectMeta")
}
