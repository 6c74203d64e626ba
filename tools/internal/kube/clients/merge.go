package clients

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// A mergedFile is a parsed file of the package being merged.
type mergedFile struct {
	text   string
	tokens *token.File
	syntax *ast.File
}

// Merge joins the files of one package into one, and also returns its imports. Bazel can't declare them
// one by one, since their names depend on the types, and editors don't see the files inside a folder output.
func Merge(files []stage.File) (merged string, imports []string, err error) {
	var parsed []mergedFile
	taken := map[string]bool{}
	for _, f := range files {
		fset := token.NewFileSet()
		// Resolving names tells a local variable from an import of the same name.
		syntax, err := parser.ParseFile(fset, f.Name, f.Text, parser.ParseComments)
		if err != nil {
			return "", nil, err
		}
		parsed = append(parsed, mergedFile{f.Text, fset.File(syntax.Package), syntax})
		for node := range ast.Preorder(syntax) {
			if id, ok := node.(*ast.Ident); ok {
				taken[id.Name] = true
			}
		}
	}
	paths := map[string]string{} // by alias
	var bodies strings.Builder
	for _, f := range parsed {
		renamed := map[string]string{}
		for _, imp := range (&source.File{Syntax: f.syntax}).Imports() {
			name := cmp.Or(imp.Name, path.Base(imp.Path))
			alias := name
			// A new name must be none that any file uses, or a variable could hide it.
			for n := 2; paths[alias] != imp.Path && (paths[alias] != "" || alias != name && taken[alias]); n++ {
				alias = fmt.Sprint(name, "_", n)
			}
			paths[alias], renamed[name] = imp.Path, alias
		}
		bodies.WriteString(f.body(renamed))
	}
	first := parsed[0]
	merged = first.text[:first.tokens.Offset(first.syntax.Name.End())] + "\n\nimport (\n"
	for _, alias := range slices.SortedFunc(maps.Keys(paths), func(a, b string) int { return cmp.Compare(paths[a]+" "+a, paths[b]+" "+b) }) {
		merged, imports = merged+fmt.Sprintf("\t%s %q\n", alias, paths[alias]), append(imports, paths[alias])
	}
	return merged + ")" + bodies.String(), slices.Compact(imports), nil
}

// body returns the text after the imports, with their new names.
func (f mergedFile) body(renamed map[string]string) string {
	at := f.tokens.Offset(f.syntax.Name.End())
	var out strings.Builder
	for node := range ast.Preorder(f.syntax) {
		switch n := node.(type) {
		case *ast.GenDecl:
			if n.Tok == token.IMPORT {
				at = f.tokens.Offset(n.End())
			}
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok && id.Obj == nil && renamed[id.Name] != "" {
				out.WriteString(f.text[at:f.tokens.Offset(id.Pos())] + renamed[id.Name])
				at = f.tokens.Offset(id.End())
			}
		}
	}
	return out.String() + f.text[at:] + "\n"
}
