package stage

import (
	"cmp"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/reach"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
)

// A Name is that of a declaration. Package is an import path, or empty for a name of the language.
type Name struct{ Package, Name string }

func (n Name) String() string {
	if n.Package == "" {
		return n.Name
	}
	return n.Package + "." + n.Name
}

// A Scope resolves the names in one file.
type Scope struct {
	*stub.File
	selection *Selection
	file      *file
}

// Scopes returns a Scope for each of a package's files.
func (s *Selection) Scopes(importPath string) (scopes []Scope) {
	if p := s.open(importPath); p != nil {
		for _, f := range p.files {
			scopes = append(scopes, Scope{f.File, s, f})
		}
	}
	return scopes
}

// Declarations returns the type declarations that have a name, each with the scope that it is in.
func (s *Selection) Declarations(name Name) iter.Seq2[stub.Decl, Scope] {
	return func(yield func(stub.Decl, Scope) bool) {
		if p := s.open(name.Package); p != nil {
			for _, d := range p.index.Lookup(name.Name) {
				if f := s.fileOf(d); f.Decls[d.Index].Kind == stub.Type && !yield(f.Decls[d.Index], Scope{f.File, s, f}) {
					return
				}
			}
		}
	}
}

// Resolve returns what a name or qualifier.name means, and selects nothing. For a package that the source
// lacks, it has to guess from the import path. It returns the zero Name if no guess is left.
func (in Scope) Resolve(use string) Name {
	qualifier, name, qualified := strings.Cut(use, ".")
	switch {
	case qualified:
	case in.file.pkg.index.Lookup(use) != nil:
		return Name{in.file.pkg.index.Path, use}
	case types.Universe.Lookup(use) != nil:
		return Name{Name: use}
	default:
		qualifier, name = ".", use
	}
	for _, imp := range in.selection.graph.Resolve(in.file.index, qualifier) {
		if imp.Package.Lookup(name) != nil {
			return Name{imp.Path, name}
		}
	}
	resembles := func(imp source.Import) bool {
		return imp.Name == "" && qualified && strings.Contains(imp.Path, qualifier)
	}
	for _, mayBe := range []func(source.Import) bool{func(imp source.Import) bool { return imp.MayBeCalled(qualifier) }, resembles} {
		for _, imp := range in.Imports {
			if mayBe(imp) && in.selection.Stub(imp.Path) == nil {
				return Name{imp.Path, name}
			}
		}
	}
	return Name{}
}

// Has reports whether a declaration is selected.
func (s *Selection) Has(name Name) bool {
	p := s.packages[name.Package]
	return p != nil && slices.ContainsFunc(p.index.Lookup(name.Name), func(d reach.Decl) bool { return d.Need() != reach.Nothing })
}

// Outside returns the names that selected types use, and that are in packages which the source lacks.
func (s *Selection) Outside() []Name {
	return slices.SortedFunc(maps.Keys(s.outside), func(a, b Name) int { return cmp.Compare(a.String(), b.String()) })
}
