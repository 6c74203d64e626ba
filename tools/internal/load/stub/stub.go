// Package stub reduces a Go package to source that a generator can load in its place: types and constants
// as they were written, the heads of functions and methods, and every comment that has a marker.
//
// It is cut into declarations, so that a generator can be given just those that it may read.
package stub

import (
	"bytes"
	"go/token"
	"os"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Package is the stub of one package.
type Package struct {
	Name       string
	FirstParty bool
	Files      []File
	// Values holds the sorted names of the exported variables and functions, even of those in generated files.
	Values []string
	// Errors matter only to a target that needs the package.
	Errors finding.List
}

// File is the stub of one source file.
type File struct {
	Path string
	// Head is the text up to the end of the package's name.
	Head string
	// Generated is true if Head has Go's "Code generated" line.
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
	// Other is kept only for its comments. It may be just the comments at the end of the file.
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
	// Symbols has a method's receiver for its name.
	source.Symbols
	// Parameters holds the names of its type parameters.
	Parameters []string
	// Doc holds the comments above a first-party declaration, unless Text has those.
	Doc string
	// Mentions holds the fields and functions that the body names, for a first-party function from one pointer to
	// another. That shows which fields a hand-written copy takes care of.
	Mentions []string
	// IsPrivate is true for an unexported function or method. IsNoted is true if Text has a comment that a generator may read.
	IsPrivate, IsNoted bool
	// HasReadSignature is true for a method whose signature a generator checks even in a package that it doesn't load by name.
	HasReadSignature bool
}

// ForPlatform makes the stub of those of a package's files that a platform builds.
func ForPlatform(p source.Platform, paths []string, firstParty bool) (*Package, error) {
	selected := p.Select(paths)
	pkg, err := Make(selected, source.Options{FirstParty: firstParty, Pure: p.Pure})
	if err != nil {
		return nil, err
	}
	for _, path := range p.Hidden(paths, selected) {
		src, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		// Only files that register a group matter. They have variables, and the largest generated files have none.
		if bytes.Contains(src, []byte("\nvar ")) {
			pkg.Values = append(pkg.Values, exported(source.FromText(path, src, source.Options{}).Values())...)
		}
	}
	slices.Sort(pkg.Values)
	return pkg, nil
}

// Make reads the files of one package.
func Make(paths []string, o source.Options) (*Package, error) {
	parsed, err := source.ReadPackage(paths, o)
	if err != nil {
		return nil, err
	}
	return of(parsed, o), nil
}

// FromText makes the stub of a first-party package that has one file, which is not on disk.
func FromText(path, text string) *Package {
	o := source.Options{FirstParty: true}
	return of(source.FromText(path, []byte(text), o), o)
}

func of(parsed *source.Package, o source.Options) *Package {
	pkg, c := &Package{Name: parsed.Name, FirstParty: o.FirstParty, Values: exported(parsed.Values())}, cutter{parsed.MeasuredVariables(), o.FirstParty}
	for _, f := range parsed.Files {
		pkg.Files = append(pkg.Files, c.cut(f))
	}
	pkg.Errors = parsed.Errors()
	return pkg
}

func exported(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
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

// Markers returns the markers of all files.
func (p *Package) Markers() (markers []marker.Marker) {
	for _, f := range p.Files {
		markers = append(markers, marker.All(f.Markers)...)
	}
	return markers
}

// DocMarkers returns the markers in doc.go, which gengo takes for the package's.
func (p *Package) DocMarkers() []marker.Marker {
	if i := slices.IndexFunc(p.Files, func(f File) bool { return marker.IsDoc(f.Path) }); i >= 0 {
		return marker.All(p.Files[i].Markers)
	}
	return nil
}

// Parse returns the syntax of one of the file's declarations, alone. Its line 1 is d.Line.
func (f *File) Parse(d Decl) *source.File {
	parsed, _ := source.Parse(f.Path, []byte("package p;"+d.Text)) // it parsed when it was cut
	return parsed
}
