package reference

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A list of parameters gets a section of its own if it is this long, and this many operations have it.
// Kubernetes' operations have 10,000 parameters, but only a few such lists.
const minSharedLength, minSharedUses = 3, 5

// sharedParameters finds the lists of parameters that many operations have.
type sharedParameters struct {
	sections []*section
	// keys holds what tells lists apart, by the first parameter of each.
	keys  map[*api.Parameter]string
	uses  map[string]int
	byKey map[string]*section
}

func newSharedParameters(operations []*api.Operation) *sharedParameters {
	s := &sharedParameters{keys: map[*api.Parameter]string{}, uses: map[string]int{}, byKey: map[string]*section{}}
	for _, o := range operations {
		for _, list := range parameterLists(o) {
			// A path shows its own parameters, so they stay beside it.
			if len(list) < minSharedLength || list[0].In == "path" {
				continue
			}
			var all []any
			for _, p := range list {
				all = append(all, p.Name, p.In, p.Required, p.Keywords, outline(p.Schema))
			}
			s.keys[list[0]] = api.JSON(all)
			s.uses[s.keys[list[0]]]++
		}
	}
	return s
}

// section returns nil for a list that isn't shared. A new section has no fields yet, and is named after the anchor of its first use.
func (s *sharedParameters) section(id string, list []*api.Parameter) (shared *section, isNew bool) {
	key := s.keys[list[0]]
	if s.uses[key] < minSharedUses || s.byKey[key] != nil {
		return s.byKey[key], false
	}
	shared = &section{field: field{ID: "shared-" + id, Name: "Shared " + list[0].In + " parameters"}, Tags: []string{fmt.Sprint(s.uses[key], " operations")}}
	s.byKey[key], s.sections = shared, append(s.sections, shared)
	return shared, true
}

// parameterLists returns an operation's parameters by their place: the path's in its order, then the query's, then the others.
func parameterLists(o *api.Operation) (lists [][]*api.Parameter) {
	rank := func(key string) uint { return uint(slices.Index([]string{"path", "query"}, o.Parameters[key].In)) } // other places go last
	keys := slices.SortedFunc(maps.Keys(o.Parameters), func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) })
	for _, key := range keys {
		p := o.Parameters[key]
		if lists == nil || lists[len(lists)-1][0].In != p.In {
			lists = append(lists, nil)
		}
		lists[len(lists)-1] = append(lists[len(lists)-1], p)
	}
	return lists
}

// outline returns a value whose JSON is the same for schemas that are alike. It doesn't follow references.
func outline(s *api.Schema) any {
	if s == nil {
		return nil
	}
	properties := document.Object{}
	for name, property := range s.Properties {
		properties[name] = outline(property)
	}
	all := []any{s.Keywords, properties, outline(s.Items), outline(s.Values)}
	if s.Ref != nil {
		all = append(all, s.Ref.Name)
	}
	for _, part := range s.Parts {
		all = append(all, outline(part))
	}
	return all
}
