package libraries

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

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// A mergedFile is a parsed file of the package being merged.
type mergedFile struct {
	text   string
	tokens *token.File
	syntax *ast.File
	// qualifiers holds the names before a dot that the file doesn't declare.
	qualifiers map[string]bool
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
		qualifiers := map[string]bool{}
		parsed = append(parsed, mergedFile{f.Text, fset.File(syntax.Package), syntax, qualifiers})
		for node := range ast.Preorder(syntax) {
			if id, ok := node.(*ast.Ident); ok {
				taken[id.Name] = true
			} else if id := qualifierOf(node); id != nil {
				qualifiers[id.Name] = true
			}
		}
	}
	paths := map[string]string{} // by alias
	var asWritten []source.Import
	var bodies strings.Builder
	for _, f := range parsed {
		renamed := map[string]string{}
		for _, imp := range (&source.File{Syntax: f.syntax}).Imports() {
			name := cmp.Or(imp.Name, f.nameOf(imp))
			// Keep the import as written: it is a blank or dot import, or has a name that its path doesn't show.
			if !f.qualifiers[name] {
				asWritten = append(asWritten, imp)
				continue
			}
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
	for alias, importPath := range paths {
		asWritten = append(asWritten, source.Import{Name: alias, Path: importPath})
	}
	slices.SortFunc(asWritten, func(a, b source.Import) int { return cmp.Compare(a.Path+" "+a.Name, b.Path+" "+b.Name) })
	for _, imp := range slices.Compact(asWritten) {
		merged, imports = merged+fmt.Sprintf("\t%s %q\n", imp.Name, imp.Path), append(imports, imp.Path)
	}
	return merged + ")" + bodies.String(), slices.Compact(imports), nil
}

// nameOf returns the qualifier by which the file uses an import that it doesn't name, such as rand for math/rand/v2.
func (f mergedFile) nameOf(imp source.Import) string {
	imports := (&source.File{Syntax: f.syntax}).Imports()
	for _, name := range slices.Sorted(maps.Keys(f.qualifiers)) {
		isTaken := func(other source.Import) bool {
			return other != imp && cmp.Or(other.Name, path.Base(other.Path)) == name
		}
		if imp.MayBeCalled(name) && !slices.ContainsFunc(imports, isTaken) {
			return name
		}
	}
	return ""
}

// qualifierOf returns nil unless a node is qualifier.name, and the file doesn't declare the qualifier.
func qualifierOf(node ast.Node) *ast.Ident {
	if selector, ok := node.(*ast.SelectorExpr); ok {
		if id, ok := selector.X.(*ast.Ident); ok && id.Obj == nil {
			return id
		}
	}
	return nil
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
			if id := qualifierOf(n); id != nil && renamed[id.Name] != "" {
				out.WriteString(f.text[at:f.tokens.Offset(id.Pos())] + renamed[id.Name])
				at = f.tokens.Offset(id.End())
			}
		}
	}
	return out.String() + f.text[at:] + "\n"
}
