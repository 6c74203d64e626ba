package reference

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// addOperations shows each operation with its kind, or else with the others that have its tag. kinds holds sections by their type's ID.
func (p *page) addOperations(documents []*api.Document, kinds map[string]*section) {
	operations := distinctOperations(documents)
	// A subresource such as scale names another kind, but readers look for it with the one that its path starts with.
	byPath := map[string]*section{}
	for _, o := range operations {
		if strings.HasSuffix(o.Path, "/{name}") && byPath[o.Path] == nil {
			byPath[o.Path] = kinds[kindOf(o)]
		}
	}
	tagged, tags := &group{ID: "operations", Name: "Operations"}, newTagSections(documents)
	w := &operationWriter{page: p, parameters: newSharedParameters(operations), ids: map[string]bool{}}
	for _, o := range operations {
		resource, _, _ := strings.Cut(o.Path, "/{name}")
		var owner *section
		if kindOf(o) != "" {
			owner = cmp.Or(byPath[resource+"/{name}"], kinds[kindOf(o)])
		}
		if owner == nil {
			owner = tags.of(o)
		}
		owner.Operations = append(owner.Operations, w.operation(o, owner))
		owner.PacksOperations = owner.PacksOperations || tags.ofServers[o.Document]
	}
	tagged.Listed = slices.DeleteFunc(tags.sections, func(s *section) bool { return s.Operations == nil })
	if tagged.Types = w.parameters.sections; len(tagged.Listed)+len(tagged.Types) > 0 {
		// The group of operations goes after the kinds, and before the groups that have only types.
		at := slices.IndexFunc(append(slices.Clip(p.Groups), &group{}), func(g *group) bool { return g.Listed == nil })
		p.Groups = slices.Insert(p.Groups, at, tagged)
	}
}

// distinctOperations keeps the first of an operation that several documents have.
func distinctOperations(documents []*api.Document) (operations []*api.Operation) {
	seen := map[[2]string]bool{}
	for _, d := range documents {
		for _, o := range d.Operations {
			if key := [2]string{o.String(), document.Get[string](o.Keywords, "operationId")}; !seen[key] {
				seen[key], operations = true, append(operations, o)
			}
		}
	}
	return operations
}

// kindOf returns the ID of the type that an operation names, or "".
func kindOf(o *api.Operation) string {
	text := func(key string) string { return document.Get[string](o.Keywords, document.GroupVersionKind, key) }
	return (&api.Type{Group: text("group"), Version: text("version"), Name: text("kind")}).ID()
}

// tagSections has a section for each tag: first those that documents declare, in their order.
type tagSections struct {
	sections []*section
	byName   map[string]*section
	// ofServers holds the documents that have operations on kinds.
	ofServers map[*api.Document]bool
}

func newTagSections(documents []*api.Document) *tagSections {
	t := &tagSections{byName: map[string]*section{}, ofServers: map[*api.Document]bool{}}
	for _, d := range documents {
		t.ofServers[d] = slices.ContainsFunc(d.Operations, func(o *api.Operation) bool { return kindOf(o) != "" })
		for _, tag := range document.Get[[]any](d.Root, "tags") {
			if s := t.named(document.Get[string](tag, "name")); s.Description == nil {
				s.Description = parseProse(document.Get[string](tag, "description"))
			}
		}
	}
	return t
}

func (t *tagSections) of(o *api.Operation) *section {
	// An API server has a tag for each version of each group, and only one operation is left for each.
	if tags := document.Get[[]any](o.Keywords, "tags"); len(tags) > 0 && !t.ofServers[o.Document] {
		return t.named(document.Get[string](tags[0]))
	}
	return t.named("")
}

func (t *tagSections) named(tag string) *section {
	if t.byName[tag] == nil {
		t.byName[tag] = &section{field: field{ID: "tag-" + step(tag), Name: cmp.Or(tag, "General")}}
		t.sections = append(t.sections, t.byName[tag])
	}
	return t.byName[tag]
}
