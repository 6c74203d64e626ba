package scan

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// MayDefineStruct is false if a package has types, and it is certain that no tagged one is an exported struct.
func (s *Scanner) MayDefineStruct(rel string, t Tags) bool {
	return s.structs.get(keyOf(rel, t.Files), func() bool { return s.scanStructs(rel, t) })
}

func (s *Scanner) scanStructs(rel string, t Tags) bool {
	declared := map[string][]ast.Expr{}
	var tagged []ast.Expr
	for _, name := range t.Files {
		src, err := s.read(path.Join(rel, name))
		if err != nil {
			return true // a rule may generate it
		}
		if !bytes.Contains(src, []byte("type")) {
			continue
		}
		fset := token.NewFileSet()
		syntax, err := parser.ParseFile(fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return true
		}
		commentAbove := map[int][]string{}
		for _, group := range syntax.Comments {
			commentAbove[fset.PositionFor(group.End(), false).Line+1] = tags.Lines(group)
		}
		for _, spec := range typeSpecs(syntax) {
			declared[spec.Name.Name] = append(declared[spec.Name.Name], spec.Type)
			if !tags.Covered(t.Comments, commentAbove[fset.PositionFor(spec.Pos(), false).Line]) || !spec.Name.IsExported() && !spec.Assign.IsValid() {
				continue
			}
			if _, ok := spec.Type.(*ast.StructType); ok {
				return true
			}
			tagged = append(tagged, spec.Type)
		}
	}
	seen := map[string]bool{}
	for ; len(tagged) > 0; tagged = tagged[1:] {
		switch typ := tagged[0].(type) {
		case *ast.ArrayType, *ast.MapType, *ast.StarExpr, *ast.FuncType, *ast.ChanType, *ast.InterfaceType:
		case *ast.Ident:
			if declared[typ.Name] == nil && types.Universe.Lookup(typ.Name) == nil {
				return true
			}
			if !seen[typ.Name] {
				seen[typ.Name], tagged = true, append(tagged, declared[typ.Name]...)
			}
		default:
			return true
		}
	}
	return len(declared) == 0
}

func typeSpecs(syntax *ast.File) (specs []*ast.TypeSpec) {
	for _, decl := range syntax.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.TYPE {
			for _, spec := range gen.Specs {
				specs = append(specs, spec.(*ast.TypeSpec))
			}
		}
	}
	return specs
}
