// Package stub reduces a Go package to source that a generator can load in its place: types and constants
// as they were written, the heads of exported functions and methods, and every comment that has a marker.
//
// It is cut into declarations, so that a generator can be given just those that it may read.
package stub

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// Package is the stub of one package.
type Package struct {
	Name       string
	FirstParty bool
	Files      []File
	// Errors matter only to a target that needs the package.
	Errors finding.List
}

// File is the stub of one source file.
type File struct {
	Path string
	// Head is the text up to the end of the package's name.
	Head    string
	Imports []source.Import
	Decls   []Decl
}

// Kind says what a Decl is.
type Kind int

// The kinds of declaration.
const (
	Type Kind = iota
	Constant
	// Variable is kept only if a type or constant may depend on its size.
	Variable
	Function
	Method
	// Other is kept only for its markers or a trailing comment. It may be just the comments at the end of the file.
	Other
)

// Decl is a declaration with the comments above and beside it.
type Decl struct {
	Kind Kind
	// Text starts on Line, and ends with a line break.
	Text string
	Line int
	// Gap is true if something between it and the one before was left out.
	Gap bool
	// Loose holds the marker lines in Text that may be about the package. They are staged even if the declaration isn't.
	Loose string
	// Names holds what it declares, or a method's receiver. Uses holds each name or qualifier.name in it.
	Names, Uses []string
}

// Options describes the package.
type Options struct {
	// FirstParty also has function bodies checked for syntax and markers.
	FirstParty bool
	// Pure leaves out the files that import "C".
	Pure bool
}

// Make reads the files of one package.
func Make(paths []string, o Options) *Package {
	type parsed struct {
		file   *source.File
		errors finding.List
	}
	all, _ := parallel.Map(slices.Sorted(slices.Values(paths)), func(path string) (p parsed, _ error) {
		src, problems := source.Read(path)
		if len(problems) > 0 {
			return parsed{errors: problems}, nil
		}
		// Go ignores a byte order mark and carriage returns, and with those the parser's end offsets can be wrong.
		src = bytes.ReplaceAll(bytes.TrimPrefix(src, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
		if !o.FirstParty && !marker.IsDoc(path) {
			src = source.DropBodies(src)
		}
		p.file, p.errors = source.Parse(path, src, o.Pure)
		return p, nil
	})
	pkg := &Package{FirstParty: o.FirstParty}
	var files []*source.File
	for _, p := range all {
		if pkg.Errors = append(pkg.Errors, p.errors...); p.file != nil {
			pkg.Name, files = cmp.Or(pkg.Name, p.file.Syntax.Name.Name), append(files, p.file)
		}
	}
	measured := measuredVariables(files)
	for _, f := range files {
		if name := f.Syntax.Name; name.Name != pkg.Name {
			pkg.Errors = append(pkg.Errors, finding.New(finding.Position{File: f.Tokens.Name(), Line: f.Line(name.Pos())},
				"list the files of one package only", "this file is in package %s, but others are in %s", name.Name, pkg.Name))
		}
		pkg.Files = append(pkg.Files, cut(f, measured))
		pkg.Errors = append(pkg.Errors, f.Errors...)
	}
	return pkg
}

// measuredVariables returns the declarations of the variables whose size may matter, as in [len(table)]int.
func measuredVariables(files []*source.File) map[*ast.GenDecl]bool {
	type variable struct {
		decl *ast.GenDecl
		file *source.File
	}
	var wanted []string
	byName := map[string]variable{}
	for _, f := range files {
		for _, d := range f.Syntax.Decls {
			switch gen, _ := d.(*ast.GenDecl); {
			case gen == nil || gen.Tok == token.IMPORT:
			case gen.Tok == token.VAR:
				for _, spec := range gen.Specs {
					for _, id := range spec.(*ast.ValueSpec).Names {
						if byName[id.Name] = (variable{gen, f}); source.IsExportedArray(spec.(*ast.ValueSpec)) {
							wanted = append(wanted, id.Name)
						}
					}
				}
			default:
				if uses := f.Uses(gen); source.DependsOnVariableSize(uses) {
					wanted = append(wanted, uses...)
				}
			}
		}
	}
	measured := map[*ast.GenDecl]bool{}
	for ; len(wanted) > 0; wanted = wanted[1:] {
		name, _, _ := strings.Cut(wanted[0], ".")
		if v, ok := byName[name]; ok && name != "_" && !measured[v.decl] {
			measured[v.decl], wanted = true, append(wanted, v.file.Uses(v.decl)...)
		}
	}
	return measured
}

// MarkerLines returns the markers of a package, as kube_codegen.sh finds them: by their lines alone.
func (p *Package) MarkerLines() (markers []string) {
	for _, f := range p.Files {
		markers = append(markers, Markers(f.Head)...)
		for _, d := range f.Decls {
			markers = append(markers, Markers(d.Text)...)
		}
	}
	return markers
}

// Markers returns the text from the + on of each line that is a marker.
func Markers(text string) (markers []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimLeft(line, " \t/*"); strings.HasPrefix(line, "+") {
			markers = append(markers, strings.TrimSpace(line))
		}
	}
	return markers
}
