package api

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// noteReference records a $ref that may name something other than a definition of this document.
func (g *grapher) noteReference(ref string) {
	switch file, _, _ := strings.Cut(unescaped(ref), "#"); {
	case file != "":
		g.referred[path.Join(path.Dir(g.file), file)] = true
	case ref != "" && g.byRef[unescaped(ref)] == nil:
		g.unfollowed = append(g.unfollowed, ref)
	}
}

// noteUnfollowed records the $refs in a part of the document that stays plain JSON.
func (g *grapher) noteUnfollowed(value any) {
	if ref := document.Get[string](value, "$ref"); ref != "" {
		g.noteReference(ref)
		g.unfollowed = append(g.unfollowed, ref)
	}
	for _, item := range document.Get[[]any](value) {
		g.noteUnfollowed(item)
	}
	for _, inner := range document.Get[document.Object](value) {
		g.noteUnfollowed(inner)
	}
}

// markUnseenUses marks the definitions that an unfollowed $ref leads to, or into.
func (g *grapher) markUnseenUses(types []*Type) {
	used := map[*Schema]bool{}
	for _, ref := range g.unfollowed {
		// A definition's pointer has two steps in 2.0, and three in 3.0.
		steps := strings.SplitN(unescaped(ref), "/", 5)
		for _, n := range []int{3, 4} {
			used[g.byRef[strings.Join(steps[:min(n, len(steps))], "/")]] = true
		}
	}
	for _, t := range types {
		t.HasUnseenUses = used[t.Schema]
	}
}

// linkSubtypes gives each schema that has a discriminator the definitions that its values name: itself, its choices, and those that extend it.
func (g *grapher) linkSubtypes(definitions map[string]*Schema) {
	mapped := map[*Schema]map[*Schema]bool{}
	link := func(base, subtype *Schema) {
		if subtype.Name != "" && !mapped[base][subtype] {
			base.Subtypes[subtype.Name], subtype.IsNamedInData = subtype, true
		}
	}
	for _, s := range g.discriminated {
		s.Subtypes, mapped[s] = map[string]*Schema{}, map[*Schema]bool{}
		for _, target := range s.Mentions["discriminator"].Definitions {
			mapped[s][target] = true
		}
		choices := slices.Concat(s.Mentions["oneOf"].Definitions, s.Mentions["anyOf"].Definitions)
		if choices == nil {
			choices = []*Schema{s}
		}
		for _, choice := range choices {
			link(s, choice)
		}
	}
	bases := map[*Schema]*Schema{}
	for _, s := range definitions {
		if base := baseOf(s, bases); base != nil && base != s {
			link(base, s)
		}
	}
}

// baseOf returns the nearest schema with a discriminator that a schema is, or extends. known holds the answers so far.
func baseOf(s *Schema, known map[*Schema]*Schema) *Schema {
	if base, isKnown := known[s]; isKnown || s == nil {
		return base
	} else if s.Subtypes != nil {
		return s
	}
	known[s] = nil
	for _, part := range append([]*Schema{s.Ref}, s.Parts...) {
		if known[s] == nil {
			known[s] = baseOf(part, known)
		}
	}
	return known[s]
}
