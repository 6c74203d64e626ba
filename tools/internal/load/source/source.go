// Package source picks, reads and parses Go files, for both summaries and stubs.
package source

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// The limits on input. k8s.io/api's largest file has under 2 MiB, and its types nest 4 deep.
const (
	MaxFileSize = 32 << 20
	MaxNesting  = 100
)

// Read returns a file's content, or what is wrong with the file. An error may not recur, so it must fail the
// action, where a finding can be cached.
func Read(path string) ([]byte, finding.List, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxFileSize {
		return nil, finding.List{finding.New(finding.Position{File: path}, "split the file", "the file has %d bytes, over the limit of %d MiB", info.Size(), MaxFileSize>>20)}, nil
	}
	src, err := os.ReadFile(path)
	return src, nil, err
}

// File is a parsed file.
type File struct {
	Src    []byte
	Tokens *token.File
	Syntax *ast.File
	// Errors holds what Uses has found.
	Errors finding.List
}

// Parse returns a file with its comments, or its first syntax error. With pure, both are nil for a file that imports "C".
func Parse(path string, src []byte, pure bool) (*File, finding.List) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, path, src, parser.ParseComments|parser.SkipObjectResolution)
	if list := (scanner.ErrorList{}); errors.As(err, &list) {
		at := finding.Position{File: path, Line: 1 + bytes.Count(src[:list[0].Pos.Offset], []byte("\n"))}
		return nil, finding.List{finding.New(at, "fix the file so that it compiles", "syntax error: %s", list[0].Msg)}
	}
	if pure && slices.ContainsFunc(syntax.Imports, func(imp *ast.ImportSpec) bool { return imp.Path.Value == `"C"` }) {
		return nil, nil
	}
	return &File{Src: src, Tokens: fset.File(syntax.Package), Syntax: syntax}, nil
}

// Line returns the line of a position, whatever //line directives say.
func (f *File) Line(pos token.Pos) int { return f.Tokens.PositionFor(pos, false).Line }

// Import is an import declaration. Name is empty unless the import is renamed.
type Import struct{ Name, Path string }

// Imports returns those of the file.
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
