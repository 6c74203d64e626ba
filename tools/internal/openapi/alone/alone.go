// Package alone says whether a definitions file compiles without the rest of its package.
package alone

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Check returns an error for the first thing that a file needs, other than kube-openapi and k8s.io/utils.
func Check(name string, src []byte) error {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, src, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	refuse := func(at token.Pos, what string) error {
		return finding.New(finding.Position{File: name, Line: files.Position(at).Line}, "take compile_alone out of the openapi_spec",
			"the definitions need %s, for a model name, a schema method or a default, so they don't compile alone", what)
	}
	for _, imp := range file.Imports {
		importPath, _ := strconv.Unquote(imp.Path.Value) // the parser has checked it
		if path.Dir(importPath) != "k8s.io/utils" && !strings.HasPrefix(importPath, "k8s.io/kube-openapi/") {
			return refuse(imp.Pos(), importPath)
		}
	}
	// A constant called max, say, would seem to be defined.
	for node := range ast.Preorder(file) {
		if field, ok := node.(*ast.KeyValueExpr); ok {
			if id, ok := field.Value.(*ast.Ident); ok && isBuiltInFuncOrType(id.Name) {
				return refuse(id.Pos(), "their package's "+id.Name)
			}
		}
	}
	// With no importer, the checker passes over all that is imported.
	config := types.Config{Error: func(problem error) {
		if e := (types.Error{}); err == nil && errors.As(problem, &e) && strings.HasPrefix(e.Msg, "undefined: ") {
			err = refuse(e.Pos, "their package's "+strings.TrimPrefix(e.Msg, "undefined: "))
		}
	}}
	_, _ = config.Check("", files, []*ast.File{file}, nil) // Error has seen each
	return err
}

func isBuiltInFuncOrType(name string) bool {
	switch types.Universe.Lookup(name).(type) {
	case *types.Builtin, *types.TypeName:
		return true
	}
	return false
}
