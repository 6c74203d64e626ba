package reach

import "github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"

// A Package is the index of a package's declarations.
type Package struct {
	Path  string
	Files []*File
	// Needed is true if more of it is needed than the names of its types.
	Needed bool

	isBroken bool
	byName   map[string][]Decl
}

// A File holds what has been reached in one file.
type File struct {
	Package *Package
	// Index is its place among the package's files.
	Index int
	// Needs holds the need of each declaration.
	Needs []Need
	// Resolved holds what each qualifier that has come up stands for, which may be nothing.
	Resolved map[string][]Import
	// Used holds the imports that reached declarations use, and Missing those that the loader was found to lack.
	Used    []Import
	Missing []source.Import

	imports []source.Import
}

// An Import is an import whose package has been found.
type Import struct {
	source.Import
	Qualifier string
	Package   *Package
}

// A Decl is a declaration, by its place in its file.
type Decl struct {
	File  *File
	Index int
}

// Need returns how much of the declaration is needed so far.
func (d Decl) Need() Need { return d.File.Needs[d.Index] }

// An Outline is what the index needs of a file.
type Outline struct {
	Imports []source.Import
	Decls   []source.Symbols
}

// NewPackage indexes some files. isBroken is true if the package has errors.
func NewPackage(importPath string, isBroken bool, files []Outline) *Package {
	p := &Package{Path: importPath, isBroken: isBroken, byName: map[string][]Decl{}}
	for i, outline := range files {
		f := &File{Package: p, Index: i, Needs: make([]Need, len(outline.Decls)), Resolved: map[string][]Import{}, imports: outline.Imports}
		p.Files = append(p.Files, f)
		for index, symbols := range outline.Decls {
			for _, name := range symbols.Names {
				p.byName[name] = append(p.byName[name], Decl{f, index})
			}
		}
	}
	for i, outline := range files {
		for index, symbols := range outline.Decls {
			for _, name := range symbols.Joins {
				if p.byName[name] != nil {
					p.byName[name] = append(p.byName[name], Decl{p.Files[i], index})
				}
			}
		}
	}
	return p
}

// Lookup returns the declarations that have a name, and then those that join it.
func (p *Package) Lookup(name string) []Decl { return p.byName[name] }
