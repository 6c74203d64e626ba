package stage

import (
	"cmp"
	"sync"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/reach"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
)

// A Source returns a package's stub, or nil if it has no such package.
type Source func(importPath string) (*stub.Package, error)

// Cached returns a Source that asks another once per package. Several selections may use it at once.
func (s Source) Cached() Source {
	var known sync.Map
	return func(importPath string) (*stub.Package, error) {
		read, ok := known.Load(importPath)
		if !ok {
			read, _ = known.LoadOrStore(importPath, sync.OnceValues(func() (*stub.Package, error) { return s(importPath) }))
		}
		return read.(func() (*stub.Package, error))()
	}
}

// A loader holds the packages that a selection has opened.
type loader struct {
	source   Source
	packages map[string]*pkg
	// isTyped is true if what is staged must type-check.
	isTyped bool
	err     error
}

type pkg struct {
	*stub.Package
	index *reach.Package
	files []*file
	// whole is true if the generator loads it by name.
	whole bool
	// muted is true if gengo must not see its package tags.
	muted bool
}

type file struct {
	*stub.File
	pkg   *pkg
	index *reach.File
	// keptImports holds the imports to write even if no selected declaration uses them.
	keptImports []source.Import
	// undefined holds the names in its selected types that nothing declares, by the index of the declaration.
	undefined map[int]string
}

// has reports whether the declaration with an index is selected.
func (f *file) has(index int) bool { return f.index.Needs[index] != reach.Nothing }

// Stub returns nil for a package that the source lacks. Finish reports any other failure.
func (l *loader) Stub(importPath string) *stub.Package {
	p, err := l.source(importPath)
	if l.err = cmp.Or(l.err, err); p == nil || p.Files == nil && p.Errors == nil {
		return nil
	}
	return p
}

// Name is part of reach.Loader.
func (l *loader) Name(importPath string) (name string, found bool) {
	if p := l.Stub(importPath); p != nil {
		return p.Name, true
	}
	return "", false
}

// Open is part of reach.Loader.
func (l *loader) Open(importPath string) *reach.Package { return l.open(importPath).index }

// hides reports whether no name leads to a declaration.
func (l *loader) hides(d stub.Decl) bool { return d.IsPrivate && !l.isTyped }

// open returns nil for a package that the source lacks.
func (l *loader) open(importPath string) *pkg {
	if p := l.packages[importPath]; p != nil {
		return p
	}
	p := &pkg{Package: l.Stub(importPath)}
	if p.Package == nil {
		return nil
	}
	outlines := make([]reach.Outline, len(p.Files))
	for i, f := range p.Files {
		outlines[i] = reach.Outline{Imports: f.Imports, Decls: make([]source.Symbols, len(f.Decls))}
		for index, d := range f.Decls {
			if !l.hides(d) {
				outlines[i].Decls[index] = d.Symbols
			}
		}
	}
	p.index, l.packages[importPath] = reach.NewPackage(importPath, p.Errors != nil, outlines), p
	for i := range p.Files {
		p.files = append(p.files, &file{File: &p.Files[i], pkg: p, index: p.index.Files[i], undefined: map[int]string{}})
	}
	return p
}

func (l *loader) fileOf(d reach.Decl) *file {
	return l.packages[d.File.Package.Path].files[d.File.Index]
}
