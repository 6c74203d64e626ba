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
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Source returns a package's stub, or nil if it has no such package.
type Source func(importPath string) (*stub.Package, error)

// Cached returns a Source that asks another once per package.
func (s Source) Cached() Source {
	known := map[string]*stub.Package{}
	return func(importPath string) (p *stub.Package, err error) {
		p, ok := known[importPath]
		if !ok {
			if p, err = s(importPath); err == nil {
				known[importPath] = p
			}
		}
		return p, err
	}
}

// A Selection is a growing set of declarations.
type Selection struct {
	source   Source
	packages map[string]*pkg
	todo     []declaration
	outside  map[Name]bool
	err      error
}

type pkg struct {
	*stub.Package
	path  string
	files []*file
	// byName holds a name's declaration and, for a type, its methods and constants.
	byName map[string][]declaration
	// whole is true if the generator loads it by name, and needed if it can see any of it.
	whole, needed bool
	// muted is true if gengo must not see its package tags.
	muted bool
}

type file struct {
	*stub.File
	pkg     *pkg
	reached []bool
	// imports holds those to write, and resolved what each qualifier that has come up stands for.
	imports  []source.Import
	resolved map[string][]source.Import
	// undefined holds the names in its reached types that nothing declares, by the index of the declaration.
	undefined map[int]string
}

type declaration struct {
	file  *file
	index int
}

// New returns an empty selection.
func New(s Source) *Selection {
	return &Selection{source: s, packages: map[string]*pkg{}, outside: map[Name]bool{}}
}

// Stub returns nil for a package that the source lacks. Finish reports any other failure.
func (s *Selection) Stub(importPath string) *stub.Package {
	p, err := s.source(importPath)
	if s.err = cmp.Or(s.err, err); p == nil || p.Files == nil && p.Errors == nil {
		return nil
	}
	return p
}

func (s *Selection) open(importPath string) *pkg {
	if p := s.packages[importPath]; p != nil {
		return p
	}
	p := &pkg{Package: s.Stub(importPath), path: importPath, byName: map[string][]declaration{}}
	if p.Package == nil {
		return nil
	}
	s.packages[importPath] = p
	for i := range p.Files {
		f := &file{File: &p.Files[i], pkg: p, reached: make([]bool, len(p.Files[i].Decls)), resolved: map[string][]source.Import{}, undefined: map[int]string{}}
		p.files = append(p.files, f)
		for index, d := range f.Decls {
			for _, name := range d.Names {
				p.byName[name] = append(p.byName[name], declaration{f, index})
			}
		}
	}
	// List constants under the names that they use, so that selecting an enum's type selects its values. So too
	// aliases, through which a type may get methods.
	for _, f := range p.files {
		for index, d := range f.Decls {
			for _, use := range d.Uses {
				if (d.Kind == stub.Constant || slices.Contains(d.Aliased, use)) && p.byName[use] != nil {
					p.byName[use] = append(p.byName[use], declaration{f, index})
				}
			}
		}
	}
	return p
}

// Input adds a package to generate for, with those that its markers name. Which markers make a generator
// load a package differs by version, so any import path in one counts. It returns those.
func (s *Selection) Input(importPath string) (named []string) {
	if !s.Whole(importPath) {
		s.err = cmp.Or(s.err, error(finding.New(finding.Position{}, "check its srcs and their build constraints", "%s has no Go file for this platform", importPath)))
		return nil
	}
	p := s.packages[importPath]
	// controller-gen takes its import aliases from the package's own.
	for _, f := range p.files {
		for _, imp := range f.Imports {
			if imp.Name != "_" && !slices.Contains(f.imports, imp) && s.open(imp.Path) != nil {
				f.imports = append(f.imports, imp)
			}
		}
	}
	for _, m := range p.Markers() {
		line := strings.TrimSpace(m.Text)
		_, value, _ := strings.Cut(line, "=")
		for _, word := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(`,= "*`, r) }) {
			// The word is an import path, or path.Name. One without a slash, such as "time", counts only in a +k8s: tag.
			for _, candidate := range []string{word, word[:max(0, strings.LastIndex(word, "."))]} {
				if (strings.Contains(candidate, "/") || strings.HasPrefix(line, "+k8s:")) && !slices.Contains(named, candidate) && s.Whole(candidate) {
					named = append(named, candidate)
				}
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
	p.whole, p.needed = true, true
	for _, f := range p.files {
		for index := range f.Decls {
			// A method that was reached before now needs its signature.
			f.reached[index] = false
			s.reach(declaration{f, index})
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
				s.reach(declaration{f, index})
			}
		}
	}
	s.follow()
	return true
}

// Add adds one declaration of a package that the source has.
func (s *Selection) Add(name Name) {
	s.reach(s.open(name.Package).byName[name.Name]...)
	s.follow()
}

// Mute hides a selected package's tags from gengo. As an input, it then lends its functions and gets no file.
func (s *Selection) Mute(importPath string) { s.packages[importPath].muted = true }

func (s *Selection) reach(declarations ...declaration) {
	for _, d := range declarations {
		if !d.file.reached[d.index] {
			d.file.reached[d.index], d.file.pkg.needed, s.todo = true, true, append(s.todo, d)
		}
	}
}

func (s *Selection) follow() {
	for ; len(s.todo) > 0; s.todo = s.todo[1:] {
		f, index := s.todo[0].file, s.todo[0].index
		d := f.Decls[index]
		// Follow a method's signature only in a package that is staged whole. Following all would stage most of a program.
		if d.Kind == stub.Method && !f.pkg.whole {
			continue
		}
		for _, name := range slices.Concat(d.Names, d.Uses) {
			if s.reachName(f, name) || d.Kind != stub.Type || slices.Contains(d.Parameters, name) {
				continue
			}
			f.undefined[index] = cmp.Or(f.undefined[index], name)
			if guess := (Scope{f.File, s, f}).Resolve(name); guess.Package != "" {
				s.outside[guess] = true
			}
		}
	}
}

// Needed returns the sorted import paths of the packages of which something is selected.
func (s *Selection) Needed() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.packages)), func(path string) bool { return !s.packages[path].needed })
}

// IsNeeded reports whether something of a package is selected.
func (s *Selection) IsNeeded(importPath string) bool {
	return s.packages[importPath] != nil && s.packages[importPath].needed
}

// Markers returns those in the selected types.
func (s *Selection) Markers() (markers []marker.Marker) {
	for _, importPath := range s.Needed() {
		for _, f := range s.packages[importPath].files {
			for _, m := range marker.All(f.Markers) {
				i := sort.Search(len(f.Decls), func(i int) bool { return f.Decls[i].Line > m.Line }) - 1
				if i >= 0 && f.reached[i] && f.Decls[i].Kind == stub.Type {
					markers = append(markers, m)
				}
			}
		}
	}
	return markers
}
