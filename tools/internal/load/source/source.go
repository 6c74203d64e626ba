// Package source picks, reads and parses Go files, for both summaries and stubs.
package source

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// The limits on input. k8s.io/api's largest file has under 2 MiB, and its types nest 4 deep.
const (
	MaxFileSize = 32 << 20
	MaxNesting  = 100
)

// File is a parsed file.
type File struct {
	Src    []byte
	Tokens *token.File
	Syntax *ast.File
	// uses and errors hold what Uses has found.
	uses   map[ast.Node][]string
	errors finding.List
}

// Parse returns a file with its comments, or its first syntax error.
func Parse(path string, src []byte) (*File, finding.List) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, path, src, parser.ParseComments|parser.SkipObjectResolution)
	if list := (scanner.ErrorList{}); errors.As(err, &list) {
		at := finding.Position{File: path, Line: 1 + bytes.Count(src[:list[0].Pos.Offset], []byte("\n"))}
		return nil, finding.List{finding.New(at, "fix the file so that it compiles", "syntax error: %s", list[0].Msg)}
	}
	return &File{Src: src, Tokens: fset.File(syntax.Package), Syntax: syntax, uses: map[ast.Node][]string{}}, nil
}

// Path returns the file's path.
func (f *File) Path() string { return f.Tokens.Name() }

// Text returns the source between two positions.
func (f *File) Text(from, to token.Pos) string {
	return string(f.Src[f.Tokens.Offset(from):f.Tokens.Offset(to)])
}

// Line returns the line of a position, whatever //line directives say.
func (f *File) Line(pos token.Pos) int { return f.Tokens.PositionFor(pos, false).Line }

// Import is an import declaration. Name is empty unless the import is renamed.
type Import struct{ Name, Path string }

// Imports returns the file's imports.
func (f *File) Imports() (imports []Import) {
	for _, spec := range f.Syntax.Imports {
		imp := Import{}
		imp.Path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name != nil {
			imp.Name = spec.Name.Name
		}
		imports = append(imports, imp)
	}
	return imports
}

// MayBeCalled guesses whether an import goes by a name, as k8s.io/klog/v2 goes by klog and
// gopkg.in/inf.v0 by inf. A wrong guess costs only time.
func (imp Import) MayBeCalled(name string) bool {
	if imp.Name != "" {
		return imp.Name == name
	}
	parent, last := path.Split(imp.Path)
	last, _, _ = strings.Cut(last, ".")
	return last == name || strings.TrimRight(last, "0123456789") == "v" && path.Base(parent) == name
}
