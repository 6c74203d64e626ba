// Package summary reduces a Go package to what can affect a schema: its types, its constants, the
// heads of a few methods, and their comments. An edit to anything else leaves the summary as it was,
// unless it moves those lines.
package summary

import (
	"bytes"
	"encoding/gob"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// The limits on input. k8s.io/api's largest file has under 2 MiB, and its types nest 4 deep.
const (
	MaxFileSize = 32 << 20
	MaxNesting  = 100
)

// Package is the summary of one package.
type Package struct {
	Name       string
	FirstParty bool
	// FirstFile is where to report on the package as a whole.
	FirstFile string
	Files     []File
	Tags      tags.Package
	// Errors matter only to a target that loads the package.
	Errors finding.List
}

// File is the summary of one source file.
type File struct {
	Path    string
	Decls   []Decl
	Imports []Import
	// Comments are those that end on the line above or inside a declaration, in order.
	Comments []Comment
}

// Decl is a type or constant declaration, or a method's head.
type Decl struct {
	Line int
	// Source has no comments, but keeps their line breaks.
	Source string
	Const  bool
	// Names holds what it declares. For a method, that is its receiver's type. An alias also
	// counts for its target, which may get methods through it.
	Names []string
	// Uses holds the names that it refers to, each as name or qualifier.name.
	Uses []string
}

// Import is an import declaration. Name is empty unless the import is renamed.
type Import struct{ Name, Path string }

// Comment is a comment group.
type Comment struct {
	Start, End int
	Lines      []string
	// Trailing is true if code precedes it on its line.
	Trailing bool
}

// Options describes the package to summarise.
type Options struct {
	// FirstParty also has function bodies checked for syntax. They are most of a dependency's bytes.
	FirstParty bool
	// Pure leaves out the files that import "C".
	Pure bool
}

// Summarize reads the files of one package.
func Summarize(paths []string, o Options) *Package {
	parts, _ := parallel.Map(slices.Sorted(slices.Values(paths)), func(path string) (part, error) {
		src, problems := read(path)
		if len(problems) > 0 {
			return part{errors: problems}, nil
		}
		return summarizeFile(path, src, o), nil
	})
	pkg := &Package{FirstParty: o.FirstParty}
	var scans []tags.File
	for _, p := range parts {
		pkg.Errors = append(pkg.Errors, p.errors...)
		switch {
		case p.name == "":
			continue
		case pkg.Name == "":
			pkg.Name, pkg.FirstFile = p.name, p.file.Path
		case pkg.Name != p.name:
			pkg.Errors = append(pkg.Errors, finding.New(finding.Position{File: p.file.Path, Line: p.nameLine},
				"list the files of one package only", "this file is in package %s, but others are in %s", p.name, pkg.Name))
		}
		scans = append(scans, p.tags)
		if p.file.Decls != nil {
			pkg.Files = append(pkg.Files, p.file)
		}
	}
	pkg.Tags = tags.Combine(scans)
	return pkg
}

func read(path string) ([]byte, finding.List) {
	at := finding.Position{File: path}
	if info, err := os.Stat(path); err == nil && info.Size() > MaxFileSize {
		return nil, finding.List{finding.New(at, "split the file", "the file has %d bytes, over the limit of %d MiB", info.Size(), MaxFileSize>>20)}
	}
	src, err := os.ReadFile(path)
	if err != nil {
		return nil, finding.List{{At: at, Message: err.Error()}}
	}
	return src, nil
}

// A part is one file's share of a Package.
type part struct {
	name     string
	nameLine int
	file     File
	tags     tags.File
	errors   finding.List
}

func summarizeFile(path string, src []byte, o Options) part {
	// In doc.go, even a comment inside a body is a package comment.
	if !o.FirstParty && !tags.IsDoc(path) {
		src = dropBodies(src)
	}
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, path, src, parser.ParseComments|parser.SkipObjectResolution)
	if list := (scanner.ErrorList{}); errors.As(err, &list) {
		at := finding.Position{File: path, Line: 1 + bytes.Count(src[:list[0].Pos.Offset], []byte("\n"))}
		return part{errors: finding.List{finding.New(at, "fix the file so that it compiles", "syntax error: %s", list[0].Msg)}}
	}
	if o.Pure && slices.ContainsFunc(syntax.Imports, func(imp *ast.ImportSpec) bool { return imp.Path.Value == `"C"` }) {
		return part{}
	}
	source := fset.File(syntax.Package)
	r := reducer{src: src, source: source, syntax: syntax}
	file := r.reduce()
	p := part{name: syntax.Name.Name, nameLine: r.line(syntax.Package), file: file, errors: r.errors}
	if tags.IsDoc(path) || bytes.Contains(src, []byte(tags.Prefix)) {
		p.tags = tags.Scan(source, syntax)
	}
	return p
}

// Encode returns the summary as an action's output. Equal summaries give equal bytes.
func (p *Package) Encode() ([]byte, error) {
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(p)
	return buf.Bytes(), err
}

// Decode is the inverse of Encode.
func Decode(r io.Reader) (*Package, error) {
	p := &Package{}
	return p, gob.NewDecoder(r).Decode(p)
}

// Source returns Go, without imports, that has some of a file's declarations on their original lines.
func Source(name string, decls []Decl) string {
	var src strings.Builder
	src.WriteString("package " + name)
	line := 1
	for _, d := range decls {
		src.WriteString(";" + strings.Repeat("\n", d.Line-line) + d.Source)
		line = d.Line + strings.Count(d.Source, "\n")
	}
	return src.String()
}
