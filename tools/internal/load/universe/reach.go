package universe

import (
	"cmp"
	"go/ast"
	gotypes "go/types"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
)

type pkg struct {
	path string
	*summary.Package
	files []*file
	// byName holds a name's declaration and, for a type, its methods.
	byName  map[string][]declaration
	types   *gotypes.Package
	checked bool
}

type file struct {
	*summary.File
	pkg     *pkg
	reached []bool
	// resolved holds what each qualifier that has come up stands for, which may be nothing.
	resolved map[string][]*pkg
	// used holds the imports behind those qualifiers, and missing those that the source lacks.
	used, missing []summary.Import
	syntax        *ast.File
}

type declaration struct {
	file  *file
	index int
}

// open indexes a package whose summary has been read.
func (l *loader) open(importPath string) *pkg {
	if p := l.packages[importPath]; p != nil {
		return p
	}
	p := &pkg{path: importPath, Package: l.summaries[importPath], byName: map[string][]declaration{}}
	l.packages[importPath] = p
	for i := range p.Files {
		f := &file{File: &p.Files[i], pkg: p, reached: make([]bool, len(p.Files[i].Decls)), resolved: map[string][]*pkg{}}
		p.files = append(p.files, f)
		for d, decl := range f.Decls {
			for _, name := range decl.Names {
				p.byName[name] = append(p.byName[name], declaration{f, d})
			}
			if decl.Const && l.allConstants {
				l.reach(declaration{f, d})
			}
		}
	}
	return p
}

func (l *loader) reach(declarations ...declaration) {
	for _, d := range declarations {
		if !d.file.reached[d.index] {
			d.file.reached[d.index], l.todo = true, append(l.todo, d)
		}
	}
}

// follow reaches all that the reached declarations use.
func (l *loader) follow() error {
	for ; len(l.todo) > 0; l.todo = l.todo[1:] {
		f := l.todo[0].file
		for _, use := range f.Decls[l.todo[0].index].Uses {
			qualifier, name, qualified := strings.Cut(use, ".")
			if !qualified {
				l.reach(f.pkg.byName[use]...)
				qualifier, name = ".", use
			}
			packages, err := l.resolve(f, qualifier)
			if err != nil {
				return err
			}
			for _, p := range packages {
				l.reach(p.byName[name]...)
			}
		}
	}
	return nil
}

// resolve returns the packages that a file imports under a name; only "." can have several. A
// package's name may differ from its folder's, so the unlikely imports are tried too, but last.
func (l *loader) resolve(f *file, qualifier string) ([]*pkg, error) {
	found, known := f.resolved[qualifier]
	if known {
		return found, nil
	}
	for _, likely := range []bool{true, false} {
		for _, imp := range f.Imports {
			if likely != (likelyName(imp) == qualifier) || !likely && (found != nil || imp.Name != "" || qualifier == ".") {
				continue
			}
			s, err := l.summary(imp.Path)
			switch {
			case err != nil:
				return nil, err
			case s == nil && !slices.Contains(f.missing, imp):
				f.missing = append(f.missing, imp)
			// A package too broken to have a name is opened for its errors.
			case s != nil && cmp.Or(imp.Name, s.Name, qualifier) == qualifier:
				found, f.used = append(found, l.open(imp.Path)), append(f.used, summary.Import{Name: qualifier, Path: imp.Path})
			}
		}
	}
	f.resolved[qualifier] = found
	return found, nil
}

func (l *loader) summary(importPath string) (s *summary.Package, err error) {
	s, known := l.summaries[importPath]
	if !known {
		s, err = l.source(importPath)
		l.summaries[importPath] = s
	}
	return s, err
}

// likelyName guesses the name that an import goes by. A wrong guess costs only time.
func likelyName(imp summary.Import) string {
	name, _, _ := strings.Cut(path.Base(imp.Path), ".")
	return cmp.Or(imp.Name, name)
}
