package handwritten

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Function is a hand-written conversion or default.
type Function struct {
	stage.Name
	At finding.Position
	// parameters holds the types that it is for, with import paths for qualifiers and without aliases.
	parameters []string
	// Types holds the named types that occur in parameters.
	Types []stage.Name
	// markers holds the tags above it, which change how it is used.
	markers []string
}

// Key is the same for two functions of which a generator can use only one.
func (f Function) Key() string { return f.Name.Name + "(" + strings.Join(f.parameters, ", ") + ")" }

// Find returns a package's functions of this kind. It adds nothing to the selection.
func (k *Kind) Find(s *stage.Selection, importPath string) (found []Function) {
	if p := s.Stub(importPath); p == nil || !k.IsIn(p) {
		return nil
	}
	for _, in := range s.Scopes(importPath) {
		for _, d := range in.Decls {
			if !k.declaredBy(d) {
				continue
			}
			if f, ok := k.read(s, in, d); ok {
				f.Package = importPath
				found = append(found, f)
			}
		}
	}
	return found
}

func (k *Kind) declaredBy(d stub.Decl) bool { return d.Kind == stub.Function && k.Names(d.Names[0]) }

// IsIn reports whether a package has a function with a name of this kind.
func (k *Kind) IsIn(p *stub.Package) bool {
	return slices.ContainsFunc(p.Files, func(f stub.File) bool { return slices.ContainsFunc(f.Decls, k.declaredBy) })
}

// read parses a function's declaration. ok is false if it has the wrong number of parameters for its kind.
func (k *Kind) read(s *stage.Selection, in stage.Scope, d stub.Decl) (f Function, ok bool) {
	parsed := in.Parse(d)
	decl := parsed.Syntax.Decls[len(parsed.Syntax.Decls)-1].(*ast.FuncDecl)
	f = Function{Name: stage.Name{Name: decl.Name.Name}, At: finding.Position{File: in.Path, Line: d.Line + parsed.Line(decl.Pos()) - 1}}
	var parameters []ast.Expr
	for _, field := range decl.Type.Params.List {
		parameters = append(parameters, slices.Repeat([]ast.Expr{field.Type}, max(1, len(field.Names)))...)
	}
	if len(parameters) != k.parameters {
		return f, false
	}
	for _, parameter := range parameters[:k.types] {
		f.parameters = append(f.parameters, f.spell(s, in, parameter, 0))
	}
	for group, block := range marker.Blocks(parsed.Tokens, parsed.Syntax) {
		for _, text := range block.Texts() {
			if text = strings.TrimSpace(text); parsed.Line(group.End())+1 == parsed.Line(decl.Pos()) && isTag(text) {
				f.markers = append(f.markers, text)
			}
		}
	}
	return f, true
}

func isTag(text string) bool {
	return slices.Contains([]string{"+k8s:conversion-fn=copy-only", "+k8s:conversion-fn=drop", "+k8s:defaulter-gen=covers"}, text)
}

// maxAliases ends a circle of aliases, which doesn't compile.
const maxAliases = 10

// spell returns a type as it is in f.parameters, and adds to f.Types. aliases counts the aliases followed so far.
func (f *Function) spell(s *stage.Selection, in stage.Scope, typ ast.Expr, aliases int) string {
	switch t := ast.Unparen(typ).(type) {
	case *ast.StarExpr:
		return "*" + f.spell(s, in, t.X, aliases)
	case *ast.MapType:
		return "map[" + f.spell(s, in, t.Key, aliases) + "]" + f.spell(s, in, t.Value, aliases)
	case *ast.ArrayType:
		if t.Len == nil {
			return "[]" + f.spell(s, in, t.Elt, aliases)
		}
	case *ast.Ident, *ast.SelectorExpr:
		name := in.Resolve(types.ExprString(t))
		if target, scope := aliasTarget(s, name); target != nil && aliases < maxAliases {
			return f.spell(s, scope, target, aliases+1)
		}
		if name.Package != "" {
			f.Types = append(f.Types, name)
		}
		if name.Name != "" {
			return name.String()
		}
	}
	// Generators have no name for a function on any other type.
	f.Types = append(f.Types, stage.Name{})
	return "any"
}

// aliasTarget returns nil unless a name is that of an alias.
func aliasTarget(s *stage.Selection, name stage.Name) (ast.Expr, stage.Scope) {
	for d, in := range s.Declarations(name) {
		for node := range ast.Preorder(in.Parse(d).Syntax) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == name.Name && spec.Assign.IsValid() {
				return spec.Type, in
			}
		}
	}
	return nil, stage.Scope{}
}
