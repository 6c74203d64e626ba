package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// names holds the kind that has each name in a group. Plurals, singulars and short names share one space, and kinds another.
type names map[[3]string]string

// claim returns a problem for each name of a CRD that an earlier one has. The server creates such a CRD, and never serves it.
func (taken names) claim(c *crd) (problems []problem) {
	n := c.spec().child("names")
	kind, own := n.text("kind"), names{}
	for _, key := range []string{"plural", "singular", "shortNames", "kind", "listKind"} {
		for _, name := range append(n.texts(key), n.text(key)) {
			id := [3]string{c.spec().text("group"), fmt.Sprint(key == "kind" || key == "listKind"), name}
			if own[id] = kind; name != "" && taken[id] != "" {
				problems = append(problems, problem{at: n.at(key), says: fmt.Sprintf("has %q as its %s, and %s has that name too, so the server serves only one of them", name, key, taken[id]), inGo: "give one of them another name"})
			}
		}
	}
	for id := range own {
		taken[id] = kind
	}
	return problems
}

// overwritten finds the kinds that have no CRD because another has their plural, and so their file's name.
func (g Generated) overwritten() (problems finding.List, err error) {
	kinds := map[[2]string]bool{}
	for _, k := range g.Graph.Kinds {
		kinds[[2]string{k.Group, k.Name}] = true
	}
	if len(kinds) <= len(g.CRDs) {
		return nil, nil
	}
	g.CRDs = slices.Clone(g.CRDs)
	for i := range g.CRDs {
		doc, err := g.CRDs[i].Parse()
		if err != nil {
			return nil, err
		}
		g.CRDs[i].Kind = document.Get[string](doc.Root, "spec", "names", "kind")
	}
	for _, k := range g.Graph.Kinds {
		d := g.Graph.Types[k.Type].Decl
		if isMarked(d, []string{"+kubebuilder:skipversion"}) || slices.ContainsFunc(g.CRDs, func(c crdset.CRD) bool { return c.Group == k.Group && c.Kind == k.Name }) {
			continue
		}
		// Only controller-gen knows a kind's usual plural, but that starts as the kind does.
		other, longest := crdset.CRD{}, 1
		for _, c := range g.CRDs {
			plural, _, _ := strings.Cut(c.Name, ".")
			shared := 0
			for shared < min(len(plural), len(k.Name)) && strings.EqualFold(plural[:shared+1], k.Name[:shared+1]) {
				shared++
			}
			if isMarked(d, []string{"+kubebuilder:resource", "path=" + plural}) {
				shared = len(k.Name) + len(plural)
			}
			if c.Group == k.Group && shared > longest {
				other, longest = c, shared
			}
		}
		if other.Name != "" {
			problems = append(problems, finding.New(d.At, "give each a plural of its own, with path= in its +kubebuilder:resource", "%s gets no CRD, since that of %s is named %s too", k.Name, other.Kind, other.Name))
		}
	}
	return problems, nil
}
