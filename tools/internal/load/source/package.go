package source

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"os"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// Options describes a package to read.
type Options struct {
	// FirstParty also has function bodies read, for syntax errors and markers. They are most of a dependency's bytes.
	FirstParty bool
	// Pure leaves out the files that import "C".
	Pure bool
}

// A Package is the parsed files of one package, in the order of their paths.
type Package struct {
	Name  string
	Files []*File
	// errors holds what is wrong with the files as a whole. Some of those are missing from Files.
	errors finding.List
}

// ReadPackage parses some files. A failure to read may not recur, so it is returned and fails the action. Faults in the
// source go into Errors, which can be cached.
func ReadPackage(paths []string, o Options) (*Package, error) {
	parts, err := parallel.Map(slices.Sorted(slices.Values(paths)), func(path string) (*Package, error) {
		if info, err := os.Stat(path); err == nil && info.Size() > MaxFileSize {
			return &Package{errors: finding.List{finding.New(finding.Position{File: path}, "split the file",
				"the file has %d bytes, over the limit of %d MiB", info.Size(), MaxFileSize>>20)}}, nil
		}
		src, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return FromText(path, src, o), nil
	})
	all := &Package{}
	for _, part := range parts {
		all.Name, all.Files, all.errors = cmp.Or(all.Name, part.Name), append(all.Files, part.Files...), append(all.errors, part.errors...)
		if part.Files != nil && part.Name != all.Name {
			f := part.Files[0]
			all.errors = append(all.errors, finding.New(finding.Position{File: f.Path(), Line: f.Line(f.Syntax.Package)},
				"list the files of one package only", "this file is in package %s, but others are in %s", part.Name, all.Name))
		}
	}
	return all, err
}

// FromText parses a package that has one file.
func FromText(path string, src []byte, o Options) *Package {
	// Go ignores a byte order mark and carriage returns, and with those the parser's end offsets can be wrong.
	if src = bytes.TrimPrefix(src, []byte("\ufeff")); bytes.IndexByte(src, '\r') >= 0 {
		src = bytes.ReplaceAll(src, []byte("\r"), nil)
	}
	// In doc.go, even a comment inside a body is a package comment.
	if !o.FirstParty && !marker.IsDoc(path) {
		src = DropBodies(src)
	}
	f, problems := Parse(path, src)
	if f == nil || o.Pure && slices.ContainsFunc(f.Syntax.Imports, func(imp *ast.ImportSpec) bool { return imp.Path.Value == `"C"` }) {
		return &Package{errors: problems}
	}
	return &Package{Name: f.Syntax.Name.Name, Files: []*File{f}}
}

// Errors returns what is wrong with the files, and with the declarations whose Uses have been asked for.
func (p *Package) Errors() finding.List {
	all := slices.Clone(p.errors)
	for _, f := range p.Files {
		all = append(all, f.errors...)
	}
	return all
}

// Values returns the sorted names of the variables and functions.
func (p *Package) Values() (names []string) {
	for _, f := range p.Files {
		for _, decl := range f.Syntax.Decls {
			if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.VAR {
				names = append(names, declared(gen.Specs...)...)
			} else if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil {
				names = append(names, function.Name.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}
