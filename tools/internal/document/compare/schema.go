package compare

import (
	"cmp"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// schema compares what stands at one place, and queues what is below it.
func (c *comparer) schema(v visit) {
	c.visited[v.old], c.visited[v.new] = true, true
	if v.old.Ref != nil && v.new.Ref != nil && v.old.Ref.Name == v.new.Ref.Name {
		shared := v
		shared.shared, shared.whole = v.old.Ref.Name, nil
		c.enqueue(shared, v.old.Ref, v.new.Ref, "")
	} else {
		v.old, v.new = c.flat(v.old), c.flat(v.new)
	}
	if len(v.old.Parts) != len(v.new.Parts) {
		v = c.foldParts(v)
	}
	c.work += v.old.Weight + v.new.Weight
	if before, after := v.old.Keywords["type"], v.new.Keywords["type"]; v.old.Ref != nil && isOnlyRepeated(v.old) && isOnlyRepeated(v.new) {
		c.changed(v, always(same), "type", before, after)
	} else if !isSame(before, after) {
		// A changed type is reported alone: the other keywords would only repeat it.
		c.changed(v, always(Breaking), "type", before, after)
		return
	}
	c.keywords(v)
	c.fields(v)
	c.element(v, "items", v.old.Items, v.new.Items)
	c.element(v, "additionalProperties", v.old.Values, v.new.Values)
	c.parts(v)
}

// flat writes out what a schema refers to, for where the other side has no reference to the same name.
func (c *comparer) flat(s *api.Schema) *api.Schema {
	for target := s.Ref; target != nil; target = target.Ref {
		c.visited[target] = true
	}
	return s.Flat()
}

// isOnlyRepeated reports whether a reference has no type but that of its definition.
func isOnlyRepeated(s *api.Schema) bool {
	target := s.Ref
	for target.Keywords["type"] == nil && target.Ref != nil {
		target = target.Ref
	}
	return s.Keywords["type"] == nil || isSame(s.Keywords["type"], target.Keywords["type"])
}

func (c *comparer) element(v visit, keyword string, before, after *api.Schema) {
	// Without a schema, a document allows any value, and a server prunes it.
	isAny := func(s *api.Schema) bool { return !s.IsCustom && s.Ref == nil && s.Weight == 1 }
	switch lone := cmp.Or(before, after); {
	case before != nil && after != nil:
		c.enqueue(v, before, after, "[*]")
	case before != nil && isAny(lone):
		c.add(v, always(same), keyword, true, nil, "the empty schema under %s was removed", keyword)
	case after != nil && isAny(lone):
		c.add(v, always(same), keyword, nil, true, "the empty schema under %s is new", keyword)
	case before != nil:
		c.add(v, always(Breaking), keyword, true, nil, "the schema under %s was removed", keyword)
	case after != nil:
		c.add(v, always(Breaking), keyword, nil, true, "the schema under %s is new", keyword)
	}
}
