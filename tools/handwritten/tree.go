package handwritten

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// A Tree is a repository as Gazelle sees it: it can read its own packages, and no other module's.
type Tree struct {
	stubs stage.Source
	// names resolves names. Nothing is selected in it.
	names *stage.Selection
	found map[*Kind]map[string][]Function
}

// NewTree takes a function that returns the paths of a package's hand-written files, or nil if it isn't in the repository.
func NewTree(files func(importPath string) []string) *Tree {
	stubs := stage.Source(func(importPath string) (*stub.Package, error) {
		return stub.Make(files(importPath), source.Options{FirstParty: true})
	}).Cached()
	return &Tree{stubs, stage.New(stubs), map[*Kind]map[string][]Function{Conversions: {}, Defaults: {}}}
}

// Functions returns the hand-written functions of one kind in a package.
func (t *Tree) Functions(k *Kind, importPath string) []Function {
	if _, known := t.found[k][importPath]; !known {
		t.found[k][importPath] = k.Find(t.names, importPath)
	}
	return t.found[k][importPath]
}

// A Reach is the types that some packages' types lead to.
type Reach struct {
	selection *stage.Selection
	// outside holds the reached types of other modules, inside which the search can't go on.
	outside []stage.Name
}

// Reach follows the types of some packages.
func (t *Tree) Reach(importPaths ...string) Reach {
	r := Reach{selection: stage.New(t.stubs)}
	for _, importPath := range importPaths {
		if !r.selection.Types(importPath) {
			r.outside = append(r.outside, stage.Name{Package: importPath})
		}
	}
	r.outside = append(r.outside, r.selection.Outside()...)
	return r
}

// Certainty says how sure it is that a type is reached.
type Certainty int

// The certainties, from the least.
const (
	Never Certainty = iota
	// Maybe is for a type that another module's types may lead to.
	Maybe
	Surely
)

// Applies says whether all of a function's types are reached.
func (r Reach) Applies(f Function) Certainty {
	least := Surely
	for _, name := range f.Types {
		least = min(least, r.has(name))
	}
	return least
}

// Uses says whether any type of a package is reached.
func (r Reach) Uses(importPath string) Certainty {
	if r.selection.IsNeeded(importPath) || slices.ContainsFunc(r.outside, func(name stage.Name) bool { return name.Package == importPath }) {
		return Surely
	}
	return r.has(stage.Name{Package: importPath})
}

func (r Reach) has(name stage.Name) Certainty {
	switch {
	case r.selection.Has(name) || slices.Contains(r.outside, name) || slices.Contains(r.outside, stage.Name{Package: name.Package}):
		return Surely
	case name.Package == "" || r.selection.Stub(name.Package) != nil:
		return Never
	case slices.ContainsFunc(r.outside, func(from stage.Name) bool { return layer(from.Package) >= layer(name.Package) }):
		return Maybe
	}
	return Never
}

// layer orders the packages of other modules. A type never leads to a higher layer. So a package that
// uses only ObjectMeta isn't given the functions for all of Kubernetes.
func layer(importPath string) int {
	switch host, _, _ := strings.Cut(importPath, "/"); {
	case !strings.Contains(host, "."):
		return 0
	case strings.HasPrefix(importPath, "k8s.io/apimachinery/"):
		return 1
	}
	return 2
}

// DefaultPackages returns the packages that the +default markers of the reached types name.
func (r Reach) DefaultPackages() []string {
	return kubetags.Markers(r.selection.Markers()).DefaultPackages()
}
