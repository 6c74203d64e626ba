package universe

import (
	"cmp"
	"go/ast"
	gotypes "go/types"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

type pkg struct {
	path string
	*summary.Package
	files []*file
	// byName holds a name's declaration and, for a type, those of its aliases.
	byName map[string][]declaration
	// methods holds the methods that are declared on each name.
	methods map[string][]method
	// needed is true if a schema may need more of the package than the names of its types.
	needed  bool
	types   *gotypes.Package
	checked bool
}

type file struct {
	*summary.File
	pkg     *pkg
	reached []need
	// resolved holds what each qualifier that has come up stands for, which may be nothing.
	resolved map[string][]*pkg
	// used holds the imports behind those qualifiers, and missing those that the source lacks.
	used, missing []source.Import
	syntax        *ast.File
}

type declaration struct {
	file  *file
	index int
}

type method struct {
	*summary.Method
	file *file
}

// A need is how much of a declaration the loader must know.
type need uint8

const (
	needNothing need = iota
	// needName is enough for a type in a method's signature. Following its fields and methods too
	// would load most of a program.
	needName
	needAll
)

// open indexes a package whose summary has been read.
func (l *loader) open(importPath string) *pkg {
	if p := l.packages[importPath]; p != nil {
		return p
	}
	p := &pkg{path: importPath, Package: l.summaries[importPath], byName: map[string][]declaration{}, methods: map[string][]method{}}
	l.packages[importPath] = p
	for i := range p.Files {
		f := &file{File: &p.Files[i], pkg: p, reached: make([]need, len(p.Files[i].Decls)), resolved: map[string][]*pkg{}}
		p.files = append(p.files, f)
		for d, decl := range f.Decls {
			for _, name := range decl.Names {
				p.byName[name] = append(p.byName[name], declaration{f, d})
			}
		}
		for m := range f.Methods {
			p.methods[f.Methods[m].Receiver] = append(p.methods[f.Methods[m].Receiver], method{&f.Methods[m], f})
		}
	}
	return p
}

func (l *loader) reach(n need, declarations ...declaration) {
	for _, d := range declarations {
		if d.file.reached[d.index] < n {
			d.file.reached[d.index], l.todo = n, append(l.todo, d)
		}
	}
}

// reachEvery reaches a package's declarations of some kinds.
func (l *loader) reachEvery(p *pkg, kinds ...summary.Kind) {
	for _, f := range p.files {
		for i, d := range f.Decls {
			if slices.Contains(kinds, d.Kind) {
				l.reach(needAll, declaration{f, i})
			}
		}
	}
}

// follow reaches all that the reached declarations use. It goes in rounds, so that the packages
// that a round needs can be read side by side.
func (l *loader) follow() error {
	for len(l.todo) > 0 {
		round := l.todo
		l.todo = nil
		if err := l.read(likelyImports(round)); err != nil {
			return err
		}
		for _, d := range round {
			if err := l.followOne(d); err != nil {
				return err
			}
		}
	}
	return nil
}

// uses returns the names that a declaration needs in turn.
func (d declaration) uses() []string {
	if decl := d.file.Decls[d.index]; decl.Kind != summary.Types || d.file.reached[d.index] == needAll {
		return decl.Uses
	}
	return nil
}

func (l *loader) followOne(d declaration) error {
	f, n := d.file, d.file.reached[d.index]
	if n == needAll {
		if !f.pkg.needed && l.allConstants {
			l.reachEvery(f.pkg, summary.Constants)
		}
		f.pkg.needed = true
		for _, name := range f.Decls[d.index].Names {
			for _, m := range f.pkg.methods[name] {
				l.reach(needName, f.pkg.byName[m.Signature]...)
			}
		}
	}
	for _, use := range d.uses() {
		qualifier, name, qualified := strings.Cut(use, ".")
		if _, isVariable := f.pkg.byName[qualifier]; !qualified || isVariable {
			l.reach(n, f.pkg.byName[qualifier]...)
			qualifier, name = ".", qualifier
		}
		packages, err := l.resolve(f, qualifier)
		if err != nil {
			return err
		}
		for _, p := range packages {
			// A package whose files don't parse has no declaration to reach.
			p.needed = p.needed || n == needAll && p.Errors != nil
			l.reach(n, p.byName[name]...)
		}
	}
	return nil
}

// likelyImports returns the packages that some declarations seem to use.
func likelyImports(declarations []declaration) (paths []string) {
	for _, d := range declarations {
		for _, use := range d.uses() {
			qualifier, _, qualified := strings.Cut(use, ".")
			if _, known := d.file.resolved[qualifier]; known || !qualified {
				continue
			}
			for _, imp := range d.file.Imports {
				if imp.MayBeCalled(qualifier) {
					paths = append(paths, imp.Path)
				}
			}
		}
	}
	return paths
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
			if likely != imp.MayBeCalled(qualifier) || !likely && (found != nil || imp.Name != "" || qualifier == ".") {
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
				found, f.used = append(found, l.open(imp.Path)), append(f.used, source.Import{Name: qualifier, Path: imp.Path})
			}
		}
	}
	f.resolved[qualifier] = found
	return found, nil
}

// read gets the summaries that the loader doesn't have yet.
func (l *loader) read(paths []string) error {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		_, known := l.summaries[path]
		return known
	})
	summaries, err := parallel.Map(paths, l.source)
	for i, s := range summaries {
		l.summaries[paths[i]] = s
	}
	return err
}

func (l *loader) summary(importPath string) (*summary.Package, error) {
	err := l.read([]string{importPath})
	return l.summaries[importPath], err
}
