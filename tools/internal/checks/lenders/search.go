package lenders

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// A lender is a package whose hand-written functions count for a job.
type lender struct {
	importPath string
	distance   distance
	// isTagged is true if a run on the whole tree has it as an input.
	isTagged bool
	// label is set if the package is known only from the elsewhere attribute.
	label string
}

// A distance decides between two lenders of one function. Upstream panics on a duplicate, so a project that has
// duplicates, as Cluster API does, never gives it both packages.
type distance int

const (
	// loaded is the package itself, and those that the tool reads for it anyway.
	loaded distance = iota
	// named is a peer, or a package that the job's own package imports.
	named
	indirect
	unimportable
)

// A search finds the functions that apply to one package's types.
type search struct {
	functions  *handwritten.Kind
	importPath string
	// reach has the types that the package's own lead to.
	reach   *stage.Selection
	lenders map[string]lender
	// served holds the packages that the tool reads because of any input's tags.
	served []string
}

// loadedFor returns the other packages that the tool reads because of a package's tags.
func (s *search) loadedFor(p *stub.Package) []string { return s.functions.Loads(p.DocMarkers()) }

// newSearch looks for lenders among all first-party packages that this one leads to. loads holds the packages that
// the tool always reads. A package that a marker names is among the peers for that reason, and not as a lender.
func newSearch(functions *handwritten.Kind, loads []string, d *job.Draft, peers *Peers) *search {
	s := &search{functions: functions, importPath: d.Inputs[0], reach: stage.New(d.Stubs), lenders: map[string]lender{}}
	own := s.reach.Stub(s.importPath)
	for _, importPath := range append(s.loadedFor(own), s.importPath) {
		s.reach.Types(importPath)
	}
	if kubetags.Markers(own.Markers()).Has("+k8s:conversion-gen:explicit-from=") {
		s.reach.Types("net/url")
	}
	mentioned := slices.Concat(d.Mentioned, kubetags.Markers(s.reach.Markers()).DefaultPackages(), slices.Collect(maps.Keys(peers.elsewhere)))
	nearest, near := slices.Concat(loads, functions.Lenders(s.importPath, own.DocMarkers())), slices.Concat(peers.importPaths, own.Imports())
	add := func(importPath string, isTagged bool) {
		l := lender{importPath, indirect, isTagged || s.lenders[importPath].isTagged, peers.elsewhere[importPath].label}
		switch {
		case slices.Contains(nearest, importPath):
			l.distance = loaded
		case l.label != "":
			l.distance = unimportable
		case slices.Contains(near, importPath):
			l.distance = named
		}
		s.lenders[importPath] = l
	}
	for _, importPath := range slices.Concat(loads, []string{s.importPath}, peers.importPaths) {
		if !slices.Contains(peers.importPaths, importPath) || !slices.Contains(mentioned, importPath) {
			add(importPath, false)
		}
	}
	for importPath, e := range peers.elsewhere {
		if functions.IsIn(e.heads) {
			add(importPath, true)
		}
	}
	seen := map[string]bool{}
	for todo := slices.Concat([]string{s.importPath}, peers.importPaths, s.reach.Needed()); len(todo) > 0; todo = todo[1:] {
		if seen[todo[0]] {
			continue
		}
		seen[todo[0]] = true
		p := s.reach.Stub(todo[0])
		if p == nil || !p.FirstParty && todo[0] != s.importPath {
			continue
		}
		if todo = append(todo, p.Imports()...); !functions.IsInput(p.Markers(), p.DocMarkers()) && todo[0] != s.importPath {
			continue
		}
		add(todo[0], true)
		for _, importPath := range functions.Lenders(todo[0], p.DocMarkers()) {
			add(importPath, false)
		}
		todo, s.served = append(todo, s.loadedFor(p)...), append(s.served, s.loadedFor(p)...)
	}
	return s
}

// applying returns the functions of a package whose types are all reached.
func (s *search) applying(importPath string) []handwritten.Function {
	return slices.DeleteFunc(s.functions.Find(s.reach, importPath), func(f handwritten.Function) bool {
		return slices.ContainsFunc(f.Types, func(t stage.Name) bool { return !s.reach.Has(t) })
	})
}

// choose returns the functions that apply, one of each key, and a guard for each that must not be called.
func (s *search) choose() (chosen []handwritten.Function, guards []job.Guard) {
	byKey := map[string][]handwritten.Function{}
	for _, importPath := range slices.Sorted(maps.Keys(s.lenders)) {
		for _, f := range s.applying(importPath) {
			byKey[f.Key()] = append(byKey[f.Key()], f)
		}
	}
	// Of two that are equally near, the one in a type's own package wins.
	rank := func(f handwritten.Function) int {
		if slices.ContainsFunc(f.Types, func(t stage.Name) bool { return t.Package == f.Package }) {
			return 2 * int(s.lenders[f.Package].distance)
		}
		return 2*int(s.lenders[f.Package].distance) + 1
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		rivals := byKey[key]
		slices.SortStableFunc(rivals, func(a, b handwritten.Function) int { return cmp.Compare(rank(a), rank(b)) })
		f, from := rivals[0], s.lenders[rivals[0].Package]
		chosen = append(chosen, f)
		own := fmt.Sprintf("declare a %s in %s", f.Name.Name, s.importPath)
		if len(rivals) > 1 && from.distance != loaded && rank(rivals[1]) == rank(f) && rivals[1].Package != f.Package {
			guards = append(guards, job.Guard{Function: f.Name, Problem: "but " + rivals[1].Package + " has a function of that name too", Remedy: own + ", which may call the one that you mean"})
		} else if from.label != "" {
			guards = append(guards, job.Guard{
				Function: f.Name, Problem: "whose library is not among the peers",
				Remedy: fmt.Sprintf("add %q to peers, with a # keep comment, and make it visible here\n  if that makes a cycle, move the function to a tagged package that both can import, or %s", from.label, own),
			})
		}
	}
	return chosen, guards
}

// unseenDefaulters warns of SetDefaults functions in a package without the tag. Generated code doesn't call
// them, here or under kube_codegen.sh.
func (s *search) unseenDefaulters(chosen []handwritten.Function) (notes finding.List) {
	for _, importPath := range s.reach.Needed() {
		if _, lends := s.lenders[importPath]; lends || !s.reach.Stub(importPath).FirstParty {
			continue
		}
		for _, f := range s.applying(importPath) {
			if strings.HasPrefix(f.Name.Name, "SetDefaults_") && !slices.ContainsFunc(chosen, func(c handwritten.Function) bool { return c.Key() == f.Key() }) {
				notes = append(notes, finding.New(f.At, "put +k8s:defaulter-gen=TypeMeta in its doc.go, or add its library to peers with a # keep comment",
					"warning: generated defaulters don't call %s, since its package isn't tagged for defaulter-gen", f.Name.Name))
			}
		}
	}
	return notes
}
