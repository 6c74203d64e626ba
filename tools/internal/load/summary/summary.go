// Package summary reduces a Go package to its declarations: types and constants with their comments,
// the heads of exported methods, and the names of the rest. An edit to a function body leaves the
// summary as it was, unless it moves those lines.
package summary

import (
	"cmp"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// Package is the summary of one package.
type Package struct {
	Name       string
	FirstParty bool
	// FirstFile is where to report on the package as a whole.
	FirstFile string
	Files     []File
	// Values holds the sorted names of the variables and functions, which a marker may refer to.
	Values []string
	// HasExcludedFiles is true if another platform or set of build tags has more files.
	HasExcludedFiles bool
	// Errors matter only to a target that loads the package.
	Errors finding.List
}

// File is the summary of one source file.
type File struct {
	Path string
	// Decls is in the order of the lines.
	Decls   []Decl
	Methods []Method
	Imports []source.Import
	// Comments are those that end on the line above or inside a type or constant declaration, in order.
	Comments []Comment
	// Markers holds all the marker blocks of doc.go and, in first-party code, those that aren't marker.InCode.
	Markers []marker.Block
}

// Kind says what a Decl declares.
type Kind int

// The kinds of declaration.
const (
	// Types has no alias among its types.
	Types Kind = iota
	// Aliases has at least one alias.
	Aliases
	Constants
	// Variable is kept only if a type or constant may depend on its size.
	Variable
	// Signature is a function type of our own making, which the methods of that signature share.
	Signature
)

// Decl is a declaration.
type Decl struct {
	Kind Kind
	Line int
	// Source keeps the original's line breaks. That of types and constants has no comments.
	Source string
	source.Symbols
}

// Method is the head of an exported method.
type Method struct {
	Receiver, Name string
	Pointer        bool
	Line           int
	// Signature is the name of a Decl in the same file.
	Signature string
}

// Comment is a comment group.
type Comment struct {
	Start, End int
	Lines      []string
	// Trailing is true if code precedes it on its line.
	Trailing bool
}

// ForPlatform summarises those of a package's files that a platform builds.
func ForPlatform(p source.Platform, paths []string, firstParty bool) (*Package, error) {
	pkg, err := Summarize(p.Select(paths), source.Options{FirstParty: firstParty, Pure: p.Pure})
	if err == nil {
		pkg.HasExcludedFiles = firstParty && p.LeavesOut(paths)
	}
	return pkg, err
}

// Summarize reads the files of one package.
func Summarize(paths []string, o source.Options) (*Package, error) {
	parsed, err := source.ReadPackage(paths, o)
	if err != nil {
		return nil, err
	}
	return of(parsed, o), nil
}

func of(parsed *source.Package, o source.Options) *Package {
	pkg, measured := &Package{Name: parsed.Name, FirstParty: o.FirstParty, Values: parsed.Values()}, parsed.MeasuredVariables()
	files, _ := parallel.Map(parsed.Files, func(f *source.File) (File, error) { return reduce(f, measured, o), nil })
	for _, f := range files {
		if pkg.FirstFile = cmp.Or(pkg.FirstFile, f.Path); f.Decls != nil || f.Markers != nil {
			pkg.Files = append(pkg.Files, f)
		}
	}
	pkg.Errors = parsed.Errors()
	return pkg
}

// Source returns Go, without imports, that has some of a file's declarations on their original lines.
func Source(name string, decls []Decl) string {
	var src strings.Builder
	src.WriteString("package " + name)
	line := 1
	for _, d := range decls {
		breaks := max(0, d.Line-line) // several declarations may share a line
		src.WriteString(";" + strings.Repeat("\n", breaks) + d.Source)
		line += breaks + strings.Count(d.Source, "\n")
	}
	return src.String()
}
