package stage

import (
	"cmp"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"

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

// Scopes returns one for each of a package's files.
func (s *Selection) Scopes(importPath string) (scopes []Scope) {
	if p := s.open(importPath); p != nil {
		for _, f := range p.files {
			scopes = append(scopes, Scope{f.File, s, f})
		}
	}
	return scopes
}

// Declarations returns those that may declare a type, each with the scope that it is in.
func (s *Selection) Declarations(name Name) iter.Seq2[stub.Decl, Scope] {
	return func(yield func(stub.Decl, Scope) bool) {
		if p := s.open(name.Package); p != nil {
			for _, d := range p.byName[name.Name] {
				if decl := d.file.Decls[d.index]; decl.Kind == stub.Type && !yield(decl, Scope{d.file.File, s, d.file}) {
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
	case in.file.pkg.byName[use] != nil:
		return Name{in.file.pkg.path, use}
	case types.Universe.Lookup(use) != nil:
		return Name{Name: use}
	default:
		qualifier, name = ".", use
	}
	for _, imp := range in.selection.importsCalled(in.file, qualifier) {
		if in.selection.open(imp.Path).byName[name] != nil {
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

// reachName reports whether anything declares a name or qualifier.name.
func (s *Selection) reachName(f *file, use string) (declared bool) {
	qualifier, name, qualified := strings.Cut(use, ".")
	if own := f.pkg.byName[qualifier]; own != nil || !qualified {
		if s.reach(own...); own != nil || types.Universe.Lookup(qualifier) != nil {
			return true
		}
		qualifier, name = ".", qualifier
	}
	for _, imp := range s.importsCalled(f, qualifier) {
		if !slices.Contains(f.imports, imp) {
			f.imports = append(f.imports, imp)
		}
		p := s.open(imp.Path)
		s.reach(p.byName[name]...)
		p.needed, declared = p.needed || p.Errors != nil, declared || p.byName[name] != nil
	}
	return declared
}

// importsCalled returns what a file imports under a name; only "." can have several. A package's name may
// differ from its folder's, so the unlikely imports are tried too, but last.
func (s *Selection) importsCalled(f *file, qualifier string) []source.Import {
	found, known := f.resolved[qualifier]
	for _, likely := range []bool{true, false} {
		for _, imp := range f.Imports {
			if known || likely != imp.MayBeCalled(qualifier) || !likely && (found != nil || imp.Name != "" || qualifier == ".") {
				continue
			}
			if imported := s.Stub(imp.Path); imported != nil && cmp.Or(imp.Name, imported.Name, qualifier) == qualifier {
				found = append(found, imp)
			}
		}
	}
	f.resolved[qualifier] = found
	return found
}

// Has reports whether a declaration is selected.
func (s *Selection) Has(name Name) bool {
	p := s.packages[name.Package]
	return p != nil && slices.ContainsFunc(p.byName[name.Name], func(d declaration) bool { return d.file.reached[d.index] })
}

// Outside returns the names that selected types use, and that are in packages which the source lacks.
func (s *Selection) Outside() []Name {
	return slices.SortedFunc(maps.Keys(s.outside), func(a, b Name) int { return cmp.Compare(a.String(), b.String()) })
}
