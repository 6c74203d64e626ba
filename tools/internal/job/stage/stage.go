// Package stage picks from the stubs what one run of a generator may read.
//
// A generator loads some packages by name, and those are staged whole. Of any other it can see only the
// declarations that these lead to, so the rest is left out. That makes the run quick, and its cache key exact.
package stage

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/reach"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Selection is a growing set of declarations.
type Selection struct {
	loader
	graph   *reach.Graph
	outside map[Name]bool
}

// New returns an empty selection for a tool that goes on after type errors. Its packages lack what only
// function bodies and other packages' methods lead to.
func New(s Source) *Selection {
	selection := &Selection{loader: loader{source: s, packages: map[string]*pkg{}}, outside: map[Name]bool{}}
	selection.graph = reach.New(&selection.loader)
	return selection
}

// NewTyped returns an empty selection whose packages type-check. Of the packages that are staged whole, it also has
// the unexported functions, and every comment between declarations.
func NewTyped(s Source) *Selection {
	selection := New(s)
	selection.isTyped = true
	return selection
}

// Input adds a package to generate for, with those that its markers name. Which markers make a generator
// load a package differs by version, so any import path in one counts. It returns those.
func (s *Selection) Input(importPath string) (named []string) {
	if !s.Whole(importPath) {
		s.err = cmp.Or(s.err, error(finding.New(finding.Position{}, "check its srcs and their build constraints", "%s has no Go file for this platform", importPath)))
		return nil
	}
	p := s.packages[importPath]
	// A tool may take its import aliases from the package's own.
	for _, f := range p.files {
		for _, imp := range f.Imports {
			if imp.Name != "_" && s.open(imp.Path) != nil {
				f.keptImports = append(f.keptImports, imp)
			}
		}
	}
	for _, m := range p.Markers() {
		line := strings.TrimSpace(m.Text)
		_, value, _ := strings.Cut(line, "=")
		// A word without a slash, such as "time", counts only in a +k8s: tag.
		for _, other := range s.Named(value, strings.HasPrefix(line, "+k8s:")) {
			if !slices.Contains(named, other) {
				named = append(named, other)
			}
		}
	}
	return named
}

// Named adds each package whose import path is in a text, alone or as path.Name, and returns those.
func (s *Selection) Named(text string, evenWithoutSlash bool) (named []string) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`,= "*`, r) }) {
		for _, candidate := range []string{word, word[:max(0, strings.LastIndex(word, "."))]} {
			if (evenWithoutSlash || strings.Contains(candidate, "/")) && s.Whole(candidate) {
				named = append(named, candidate)
			}
		}
	}
	return named
}

// Whole adds a package that the generator loads by name, and reports whether there is one.
func (s *Selection) Whole(importPath string) bool {
	p := s.open(importPath)
	if p == nil || p.whole {
		return p != nil
	}
	p.whole, p.index.Needed = true, true
	for _, f := range p.files {
		for index, d := range f.Decls {
			if !s.hides(d) || d.IsNoted {
				// A method that was reached before now needs its signature.
				f.index.Needs[index] = reach.Nothing
				s.graph.Reach(reach.All, reach.Decl{File: f.index, Index: index})
			}
		}
	}
	s.follow()
	return true
}

// Types adds a package's types without its functions, and reports whether there is such a package.
func (s *Selection) Types(importPath string) bool {
	p := s.open(importPath)
	if p == nil {
		return false
	}
	for _, f := range p.files {
		for index, d := range f.Decls {
			if d.Kind == stub.Type {
				s.graph.Reach(reach.All, reach.Decl{File: f.index, Index: index})
			}
		}
	}
	s.follow()
	return true
}

// Add adds one declaration of a package that the source has.
func (s *Selection) Add(name Name) {
	s.graph.Reach(reach.All, s.open(name.Package).index.Lookup(name.Name)...)
	s.follow()
}

// Mute hides a selected package's tags from gengo. As an input, it then lends its functions and gets no file.
func (s *Selection) Mute(importPath string) { s.packages[importPath].muted = true }

func (s *Selection) follow() {
	for round := s.graph.Next(); round != nil; round = s.graph.Next() {
		for _, reached := range round {
			f := s.fileOf(reached)
			// Following the signatures of all methods stages much more, and most tools don't look at them.
			if d := f.Decls[reached.Index]; s.isTyped || !d.IsPrivate && (d.Kind != stub.Method || f.pkg.whole || d.HasReadSignature) {
				s.followOne(f, reached.Index)
			}
		}
	}
}

func (s *Selection) followOne(f *file, index int) {
	d := f.Decls[index]
	for _, name := range slices.Concat(d.Names, d.Uses) {
		if s.graph.Use(f.index, name, reach.All) || d.Kind != stub.Type || slices.Contains(d.Parameters, name) {
			continue
		}
		f.undefined[index] = cmp.Or(f.undefined[index], name)
		if guess := (Scope{f.File, s, f}).Resolve(name); guess.Package != "" {
			s.outside[guess] = true
		}
	}
}

// Needed returns the sorted import paths of the packages of which something is selected.
func (s *Selection) Needed() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.packages)), func(path string) bool { return !s.IsNeeded(path) })
}

// IsNeeded reports whether something of a package is selected.
func (s *Selection) IsNeeded(importPath string) bool {
	return s.packages[importPath] != nil && s.packages[importPath].index.Needed
}

// Markers returns the markers in the selected types.
func (s *Selection) Markers() (markers []marker.Marker) {
	for _, importPath := range s.Needed() {
		for _, f := range s.packages[importPath].files {
			for _, m := range marker.All(f.Markers) {
				i := sort.Search(len(f.Decls), func(i int) bool { return f.Decls[i].Line > m.Line }) - 1
				if i >= 0 && f.has(i) && f.Decls[i].Kind == stub.Type {
					markers = append(markers, m)
				}
			}
		}
	}
	return markers
}
