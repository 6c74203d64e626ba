package summary

import (
	"fmt"
	"go/ast"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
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
	typeName, pointer, params := source.Receiver(decl.Recv.List[0].Type)
	params = append(params, source.TypeParameters(decl.Type.TypeParams)...)
	text := " func" + r.Text(decl.Type.Params.Pos(), decl.Type.End())
	if params != nil {
		text = "[" + strings.Join(params, ", ") + " any]" + text
	}
	name, known := r.signatures[text]
	if !known {
		file := fnv.New64a()
		_, _ = file.Write([]byte(r.file.Path)) // a hash never fails
		name = fmt.Sprintf("_signature_%x_%d", file.Sum64(), len(r.signatures))
		r.signatures[text] = name
		r.file.Decls = append(r.file.Decls, Decl{
			Kind: Signature, Line: r.Line(decl.Type.Params.Pos()), Source: "type " + name + text,
			Symbols: source.Symbols{Names: []string{name}, Uses: r.Uses(&ast.FuncType{Params: decl.Type.Params, Results: decl.Type.Results})},
		})
	}
	r.file.Methods = append(r.file.Methods, Method{typeName, decl.Name.Name, pointer, r.Line(decl.Pos()), name})
}
