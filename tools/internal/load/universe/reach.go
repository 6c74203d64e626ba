package universe

import (
	"cmp"
	"go/ast"
	gotypes "go/types"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/reach"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

type pkg struct {
	*summary.Package
	index *reach.Package
	files []*file
	// methods holds the methods that are declared on each name.
	methods map[string][]method
	// hasConstants is true once all its constants are reached.
	hasConstants bool
	types        *gotypes.Package
	checked      bool
}

type file struct {
	*summary.File
	pkg    *pkg
	index  *reach.File
	syntax *ast.File
}

type method struct {
	*summary.Method
	file *file
}

// Name is part of reach.Loader.
func (l *loader) Name(importPath string) (name string, found bool) {
	if l.read([]string{importPath}); l.summaries[importPath] == nil {
		return "", false
	}
	return l.summaries[importPath].Name, true
}

// Open is part of reach.Loader.
func (l *loader) Open(importPath string) *reach.Package {
	if p := l.packages[importPath]; p != nil {
		return p.index
	}
	p := &pkg{Package: l.summaries[importPath], methods: map[string][]method{}}
	outlines := make([]reach.Outline, len(p.Files))
	for i, f := range p.Files {
		outlines[i] = reach.Outline{Imports: f.Imports, Decls: make([]source.Symbols, len(f.Decls))}
		for d, decl := range f.Decls {
			outlines[i].Decls[d] = decl.Symbols
		}
	}
	p.index, l.packages[importPath] = reach.NewPackage(importPath, p.Errors != nil, outlines), p
	for i := range p.Files {
		f := &file{File: &p.Files[i], pkg: p, index: p.index.Files[i]}
		p.files = append(p.files, f)
		for m := range f.Methods {
			p.methods[f.Methods[m].Receiver] = append(p.methods[f.Methods[m].Receiver], method{&f.Methods[m], f})
		}
	}
	return p.index
}

// declaration returns a declaration's summary.
func (l *loader) declaration(d reach.Decl) *summary.Decl {
	return &l.packages[d.File.Package.Path].Files[d.File.Index].Decls[d.Index]
}

// reachEvery reaches a package's declarations of some kinds.
func (l *loader) reachEvery(p *pkg, kinds ...summary.Kind) {
	for _, f := range p.files {
		for i, d := range f.Decls {
			if slices.Contains(kinds, d.Kind) {
				l.graph.Reach(reach.All, reach.Decl{File: f.index, Index: i})
			}
		}
	}
}

// follow reaches all that the reached declarations use. It goes in rounds, so that the packages
// that a round needs can be read side by side.
func (l *loader) follow() {
	for round := l.graph.Next(); round != nil && l.err == nil; round = l.graph.Next() {
		var likely []string
		for _, d := range round {
			likely = append(likely, d.File.LikelyImports(l.uses(d))...)
		}
		l.read(likely)
		for _, d := range round {
			l.followOne(d)
		}
	}
}

// uses returns the names that a declaration needs in turn.
func (l *loader) uses(d reach.Decl) []string {
	if decl := l.declaration(d); decl.Kind != summary.Types || d.Need() == reach.All {
		return decl.Uses
	}
	return nil
}

func (l *loader) followOne(d reach.Decl) {
	if p := l.packages[d.File.Package.Path]; d.Need() == reach.All {
		if l.allConstants && !p.hasConstants {
			p.hasConstants = true
			l.reachEvery(p, summary.Constants)
		}
		for _, name := range l.declaration(d).Names {
			for _, m := range p.methods[name] {
				l.graph.Reach(reach.Name, p.index.Lookup(m.Signature)...)
			}
		}
	}
	for _, use := range l.uses(d) {
		l.graph.Use(d.File, use, d.Need())
	}
}

// read gets the summaries that the loader doesn't have yet.
func (l *loader) read(paths []string) {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		_, known := l.summaries[path]
		return known
	})
	summaries, err := parallel.Map(paths, l.source)
	for i, s := range summaries {
		l.summaries[paths[i]] = s
	}
	l.err = cmp.Or(l.err, err)
}
