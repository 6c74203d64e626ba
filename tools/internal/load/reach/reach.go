// Package reach finds the declarations that some others lead to, across packages, by names alone. It works on
// summaries and on stubs, so that neither need be type-checked, or even read, beyond what a generator can see.
package reach

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
)

// A Need is how much of a declaration must be known.
type Need uint8

// The needs, from the least.
const (
	Nothing Need = iota
	// Name is enough for a type in a method's signature. Following its fields and methods too would reach most of a program.
	Name
	All
)

// A Loader gives a Graph its packages. It keeps any error for its own caller.
type Loader interface {
	// Name returns the name in a package's clause, and whether there is such a package.
	Name(importPath string) (name string, found bool)
	// Open returns a package that Name has found, and the same one each time.
	Open(importPath string) *Package
}

// A Graph is a growing set of declarations.
type Graph struct {
	loader Loader
	todo   []Decl
}

// New returns an empty Graph.
func New(l Loader) *Graph { return &Graph{loader: l} }

// Reach raises the need of some declarations.
func (g *Graph) Reach(need Need, decls ...Decl) {
	for _, d := range decls {
		if d.Need() < need {
			d.File.Needs[d.Index], g.todo = need, append(g.todo, d)
			d.File.Package.Needed = d.File.Package.Needed || need == All
		}
	}
}

// Next returns the declarations that have been reached since its last call. The caller decides which of their names to Use.
func (g *Graph) Next() (round []Decl) {
	round, g.todo = g.todo, nil
	return round
}

// Use reaches what a name or qualifier.name means in a file, and reports whether anything declares it.
func (g *Graph) Use(f *File, use string, need Need) (declared bool) {
	qualifier, name, qualified := strings.Cut(use, ".")
	// The qualifier may be a variable's name.
	if own := f.Package.Lookup(qualifier); own != nil || !qualified {
		if g.Reach(need, own...); own != nil || types.Universe.Lookup(qualifier) != nil {
			return true
		}
		qualifier, name = ".", qualifier
	}
	for _, imp := range g.Resolve(f, qualifier) {
		if !slices.Contains(f.Used, imp) {
			f.Used = append(f.Used, imp)
		}
		p := imp.Package
		g.Reach(need, p.Lookup(name)...)
		// A package whose files don't parse has no declaration to reach, but its errors count.
		p.Needed, declared = p.Needed || need == All && p.isBroken, declared || p.Lookup(name) != nil
	}
	return declared
}

// Resolve returns what a file imports under a name; only "." can have several. A package's name may differ from
// its folder's, so the unlikely imports are tried too, but last.
func (g *Graph) Resolve(f *File, qualifier string) []Import {
	found, known := f.Resolved[qualifier]
	if known {
		return found
	}
	for _, likely := range []bool{true, false} {
		for _, imp := range f.imports {
			if likely != imp.MayBeCalled(qualifier) || !likely && (found != nil || imp.Name != "" || qualifier == ".") {
				continue
			}
			switch name, exists := g.loader.Name(imp.Path); {
			case !exists && !slices.Contains(f.Missing, imp):
				f.Missing = append(f.Missing, imp)
			// A package too broken to have a name is opened for its errors.
			case exists && cmp.Or(imp.Name, name, qualifier) == qualifier:
				found = append(found, Import{imp, qualifier, g.loader.Open(imp.Path)})
			}
		}
	}
	f.Resolved[qualifier] = found
	return found
}

// LikelyImports returns the packages that Resolve will probably ask for, given some uses. They can be read side by side.
func (f *File) LikelyImports(uses []string) (importPaths []string) {
	for _, use := range uses {
		qualifier, _, qualified := strings.Cut(use, ".")
		if _, known := f.Resolved[qualifier]; known || !qualified {
			continue
		}
		for _, imp := range f.imports {
			if imp.MayBeCalled(qualifier) {
				importPaths = append(importPaths, imp.Path)
			}
		}
	}
	return importPaths
}
