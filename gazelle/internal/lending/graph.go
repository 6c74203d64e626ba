// Package lending works out each go_kube_library's peers: the packages that its generated code may need, and that
// it doesn't import.
//
// On a whole tree, generated code calls another package's hand-written function wherever that function's types
// occur. So a package that has one which may apply becomes a peer. Where that would make a cycle, the rule
// gets only the function's head, and the build fails if it is called.
package lending

import (
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
)

// A Member is a package in which generators may run.
type Member struct {
	ImportPath string
	Markers    scan.Markers
	Running    []generators.Generator
	// Kept holds the peers that the user has fixed, and IsFrozen is true if it can get no others.
	Kept     []string
	IsFrozen bool
}

// A Repository answers by import path, and with nothing for another module's package.
type Repository interface {
	Imports(importPath string) []string
	// Scan also returns the paths of the package's sources.
	Scan(importPath string) (markers scan.Markers, files []string)
	CanSee(user, library string) bool
}

// Needs is what one package needs of others.
type Needs struct {
	// Named holds the packages that its tags name, and Peers the others.
	Named, Peers []string
	// Elsewhere holds the heads of the functions that may apply, by a package that can't be a peer, or that
	// lends only one kind of its functions.
	Elsewhere map[string][]string
}

// A loan is what a borrower may need of a lender.
type loan struct {
	borrower  *Member
	lender    string
	certainty handwritten.Certainty
	heads     []string
	// isPartial is true if the lender has functions for another generator, which a run on the whole tree doesn't read.
	isPartial bool
}

// A graph holds what each package depends on, beside its imports.
type graph struct {
	repository Repository
	edges      map[string][]string
	// closures holds the results of reach.
	closures map[string]map[string]bool
}

// reach returns a package with all that it depends on.
func (g *graph) reach(importPath string) map[string]bool {
	if g.closures[importPath] == nil {
		reached := map[string]bool{}
		for todo := []string{importPath}; len(todo) > 0; todo = todo[1:] {
			if !reached[todo[0]] {
				reached[todo[0]], todo = true, append(append(todo, g.repository.Imports(todo[0])...), g.edges[todo[0]]...)
			}
		}
		g.closures[importPath] = reached
	}
	return g.closures[importPath]
}

// with returns a graph in which some borrowers depend on their lenders too.
func (g *graph) with(loans []loan) *graph {
	more := &graph{g.repository, maps.Clone(g.edges), map[string]map[string]bool{}}
	for _, l := range loans {
		more.edges[l.borrower.ImportPath] = append(slices.Clip(more.edges[l.borrower.ImportPath]), l.lender)
	}
	return more
}

// Solve returns the needs of each member, by import path.
func Solve(repository Repository, members []*Member) map[string]*Needs {
	needs, g := map[string]*Needs{}, &graph{repository, map[string][]string{}, map[string]map[string]bool{}}
	for _, m := range members {
		needs[m.ImportPath] = &Needs{Named: Named(m.ImportPath, m.Markers, m.Running), Elsewhere: map[string][]string{}}
		g.edges[m.ImportPath] = slices.Concat(needs[m.ImportPath].Named, m.Kept)
	}
	s, loans := newSearch(g, members), []loan(nil)
	for _, m := range members {
		found, constants := s.loansTo(m)
		loans, needs[m.ImportPath].Named = append(loans, found...), append(needs[m.ImportPath].Named, constants...)
	}
	// If several loans would together make an import cycle, none of them is granted, so the result doesn't depend on their
	// order. A loan that may be needed never displaces one that is certainly needed.
	for _, certainty := range []handwritten.Certainty{handwritten.Surely, handwritten.Maybe} {
		isCircular := func(in *graph) func(loan) bool {
			return func(l loan) bool { return in.reach(l.lender)[l.borrower.ImportPath] }
		}
		granted := slices.DeleteFunc(slices.Clone(loans), func(l loan) bool {
			return l.certainty != certainty || l.borrower.IsFrozen || isCircular(g)(l) || !repository.CanSee(l.borrower.ImportPath, l.lender)
		})
		granted = slices.DeleteFunc(granted, isCircular(g.with(granted)))
		for _, l := range granted {
			needs[l.borrower.ImportPath].Peers = append(needs[l.borrower.ImportPath].Peers, l.lender)
		}
		g = g.with(granted)
	}
	for _, l := range loans {
		if n := needs[l.borrower.ImportPath]; l.heads != nil && (l.isPartial || !slices.Contains(n.Peers, l.lender) && !slices.Contains(l.borrower.Kept, l.lender)) {
			n.Elsewhere[l.lender] = append(n.Elsewhere[l.lender], l.heads...)
		}
	}
	return needs
}
