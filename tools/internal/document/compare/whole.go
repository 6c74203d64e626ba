package compare

import (
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A whole is a schema that parts make up, before and after, or a field of one. Several parts may declare one field.
type whole struct {
	sides [2]*api.Schema
	// For a field, these are set instead. The name is "" for items and a map's values.
	owner *whole
	name  string
}

const oldSide, newSide = 0, 1

// field returns nil outside allOf.
func (w *whole) field(name string) *whole {
	if w == nil {
		return nil
	}
	return &whole{owner: w, name: name}
}

// declarations returns the schemas that all apply to a whole. They are looked up only for a field that comes or goes, since a base type may be large.
func (c *comparer) declarations(w *whole, side int) (found []*api.Schema) {
	if w == nil {
		return nil
	} else if w.owner == nil {
		return []*api.Schema{w.sides[side]}
	}
	seen := map[*api.Schema]bool{nil: true}
	for todo := c.declarations(w.owner, side); len(todo) > 0 && !c.isPastLimit(); todo = todo[1:] {
		if s := todo[0]; !seen[s] {
			if found = append(found, s.Properties[w.name]); w.name == "" {
				found = append(found, s.Items, s.Values)
			}
			seen[s], todo, c.work = true, append(append(todo, s.Ref), s.Parts...), c.work+10
		}
	}
	return slices.DeleteFunc(found, func(s *api.Schema) bool { return s == nil })
}

// gained returns the fields that are new in a schema, or in the definitions that it extends.
func (c *comparer) gained(before, after *api.Schema) []string {
	key := [2]*api.Schema{before, after}
	if names, isKnown := c.gains[key]; isKnown || before == nil || after == nil || c.isPastLimit() {
		return names
	}
	c.gains[key] = nil // for a circle
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(after.Properties)), func(name string) bool { return before.Properties[name] != nil })
	names = append(names, c.gained(before.Ref, after.Ref)...)
	if len(before.Parts) == len(after.Parts) {
		for i, part := range aligned(before.Parts, after.Parts) {
			names = append(names, c.gained(before.Parts[i], part)...)
		}
	}
	c.gains[key], c.work = distinct(names), c.work+10*len(names)
	return c.gains[key]
}

// inherited compares each field that is new in a base type with what the schema that extends it had under that name. The base's own pair knows nothing of that.
func (c *comparer) inherited(v visit) {
	for _, name := range c.gained(v.old.Ref, v.new.Ref) {
		if had := c.declarations(v.whole.field(name), oldSide); len(had) > 0 {
			inner, base := v, &whole{sides: [2]*api.Schema{v.old.Ref, v.new.Ref}}
			inner.whole, inner.name = nil, name
			for _, field := range c.declarations(base.field(name), newSide) {
				c.enqueue(inner, had[0], field, step(name))
			}
		}
	}
}
