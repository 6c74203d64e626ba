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
	Head string
	// Generated is true if that has Go's "Code generated" line.
	Generated bool
	Imports   []source.Import
	Decls     []Decl
	Markers   []marker.Block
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
	// Text starts on Line, and ends with a line break. It is empty for imports, of which only Loose is kept.
	Text string
	Line int
	// Gap is true if something between it and the one before was left out.
	Gap bool
	// Loose holds the markers in Text that may be about the package. They are staged even if the declaration isn't.
	Loose []marker.Marker
	// Names holds what it declares, or a method's receiver. Uses holds each name or qualifier.name in it.
	Names, Uses []string
	// Parameters holds the names of its types' type parameters.
	Parameters []string
	// Aliased holds those of Uses that it gives another name.
	Aliased []string
}

// Options describes the package.
type Options struct {
	// FirstParty also has function bodies checked for syntax and markers.
	FirstParty bool
	// Pure leaves out the files that import "C".
	Pure bool
}

// Make reads the files of one package.
func Make(paths []string, o Options) (*Package, error) {
	all, err := parallel.Map(slices.Sorted(slices.Values(paths)), func(path string) (parsed, error) {
		src, problems, err := source.Read(path)
		if err != nil || problems != nil {
			return parsed{errors: problems}, err
		}
		return parse(path, src, o), nil
	})
	if err != nil {
		return nil, err
	}
	return combine(all, o), nil
}

// FromText makes the stub of a package that has one file, which is not on disk.
func FromText(path, text string, o Options) *Package {
	return combine([]parsed{parse(path, []byte(text), o)}, o)
}

type parsed struct {
	file   *source.File
	errors finding.List
}

func parse(path string, src []byte, o Options) (p parsed) {
	// Go ignores a byte order mark and carriage returns, and with those the parser's end offsets can be wrong.
	src = bytes.ReplaceAll(bytes.TrimPrefix(src, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	if !o.FirstParty && !marker.IsDoc(path) {
		src = source.DropBodies(src)
	}
	p.file, p.errors = source.Parse(path, src, o.Pure)
	return p
}

func combine(all []parsed, o Options) *Package {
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

// Imports returns the sorted import paths of all files.
func (p *Package) Imports() (importPaths []string) {
	for _, f := range p.Files {
		for _, imp := range f.Imports {
			importPaths = append(importPaths, imp.Path)
		}
	}
	slices.Sort(importPaths)
	return slices.Compact(importPaths)
}

// Markers returns those of all files.
func (p *Package) Markers() (markers []marker.Marker) {
	for _, f := range p.Files {
		markers = append(markers, marker.All(f.Markers)...)
	}
	return markers
}

// DocMarkers returns those of doc.go, which gengo takes for the package's.
func (p *Package) DocMarkers() []marker.Marker {
	if i := slices.IndexFunc(p.Files, func(f File) bool { return marker.IsDoc(f.Path) }); i >= 0 {
		return marker.All(p.Files[i].Markers)
	}
	return nil
}

// Parse returns the syntax of one of the file's declarations, alone. Its line 1 is d.Line.
func (f *File) Parse(d Decl) *source.File {
	parsed, _ := source.Parse(f.Path, []byte("package p;"+d.Text), false) // it parsed when it was cut
	return parsed
}
