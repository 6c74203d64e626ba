// Package summary reduces a Go package to its declarations: types and constants with their comments,
// the heads of exported methods, and the names of the rest. An edit to a function body leaves the
// summary as it was, unless it moves those lines.
package summary

import (
	"slices"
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
	// Markers holds all those of doc.go and, in first-party code, those that aren't marker.InCode.
	Markers []marker.Block
}

// Kind says what a Decl declares.
type Kind int

// The kinds of declaration.
const (
	// Types has no alias among its types.
	Types Kind = iota
	// Aliases has at least one.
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
	// Names holds what it declares. An alias also counts for its target, which may get methods through it.
	Names []string
	// Uses holds the names that it refers to, each as name or qualifier.name.
	Uses []string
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

// Options describes the package to summarise.
type Options struct {
	// FirstParty also has function bodies checked for syntax. They are most of a dependency's bytes.
	FirstParty bool
	// Pure leaves out the files that import "C".
	Pure bool
}

// ForPlatform summarises those of a package's files that a platform builds.
func ForPlatform(p source.Platform, paths []string, firstParty bool) (*Package, error) {
	pkg, err := Summarize(p.Select(paths), Options{FirstParty: firstParty, Pure: p.Pure})
	if err == nil {
		pkg.HasExcludedFiles = firstParty && p.LeavesOut(paths)
	}
	return pkg, err
}

// Summarize reads the files of one package.
func Summarize(paths []string, o Options) (*Package, error) {
	parts, err := parallel.Map(slices.Sorted(slices.Values(paths)), func(path string) (part, error) {
		src, problems, err := source.Read(path)
		if err != nil || problems != nil {
			return part{errors: problems}, err
		}
		return summarizeFile(path, src, o), nil
	})
	if err != nil {
		return nil, err
	}
	keepMeasuredVariables(parts)
	pkg := &Package{FirstParty: o.FirstParty}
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
		pkg.Values = append(pkg.Values, p.values...)
		if p.file.Decls != nil || p.file.Markers != nil {
			pkg.Files = append(pkg.Files, p.file)
		}
	}
	slices.Sort(pkg.Values)
	return pkg, nil
}

// A part is one file's share of a Package.
type part struct {
	name     string
	nameLine int
	file     File
	// values holds the names of variables and functions.
	values []string
	// variables holds those that no Decl has yet.
	variables []variable
	errors    finding.List
}

func summarizeFile(path string, src []byte, o Options) part {
	// In doc.go, even a comment inside a body is a package comment.
	if !o.FirstParty && !marker.IsDoc(path) {
		src = source.DropBodies(src)
	}
	parsed, problems := source.Parse(path, src, o.Pure)
	if parsed == nil {
		return part{errors: problems}
	}
	r := reducer{File: parsed, signatures: map[string]string{}}
	r.reduce()
	if isDoc := marker.IsDoc(path); isDoc || o.FirstParty {
		r.file.Markers = slices.DeleteFunc(marker.Scan(parsed.Tokens, parsed.Syntax), func(b marker.Block) bool { return b.Where == marker.InCode && !isDoc })
		if len(r.file.Markers) == 0 {
			r.file.Markers = nil
		}
	}
	return r.part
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
