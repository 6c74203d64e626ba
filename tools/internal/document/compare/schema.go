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
		shared.shared, shared.whole, shared.stored = v.old.Ref.Name, nil, nil
		c.enqueue(shared, v.old.Ref, v.new.Ref, "")
	} else {
		v.old, v.new = c.flat(v.old), c.flat(v.new)
	}
	if len(v.old.Parts) != len(v.new.Parts) {
		v = c.foldParts(v)
	}
	c.work += v.old.Weight + v.new.Weight
	if before, after := v.old.Keywords["type"], v.new.Keywords["type"]; v.old.Ref != nil && isOnlyRepeated(v.old) && isOnlyRepeated(v.new) || restatesIntOrString(v, "type") {
		c.changed(v, always(same), "type", before, after)
	} else if !isSame(before, after) {
		// A changed type is reported alone: the other keywords would only repeat it.
		c.changed(v, always(Breaking), "type", before, after)
		return
	}
	if v.whole == nil && (v.old.Parts != nil || v.old.Ref != nil && len(v.old.Properties)+len(v.new.Properties) > 0) {
		v.whole = &whole{sides: [2]*api.Schema{v.old, v.new}}
	}
	if v.whole != nil {
		c.inherited(v)
	}
	c.keywords(v)
	c.subtypes(v)
	v.isWatched = v.isWatched || watchesFields(v.new)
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
	isAny := func(s *api.Schema) bool {
		return !s.IsCustom && s.Weight == 1 && cmp.Or(s.Ref, s.Items, s.Values) == nil
	}
	switch lone := cmp.Or(before, after); {
	case before != nil && after != nil:
		if v.whole = v.whole.field(""); v.stored != nil {
			v.stored = cmp.Or(v.stored.Items, v.stored.Values)
		}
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
