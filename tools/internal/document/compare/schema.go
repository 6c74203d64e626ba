package compare

import (
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// schema compares what stands at one place, and queues what is below it.
func (c *comparer) schema(v visit) {
	if v.old.Ref != nil && v.new.Ref != nil && v.old.Ref.Name == v.new.Ref.Name {
		shared := v
		shared.shared = v.old.Ref.Name
		c.enqueue(shared, v.old.Ref, v.new.Ref, "")
	} else {
		v.old, v.new = v.old.Flat(), v.new.Flat()
	}
	// A changed type is reported alone: the other keywords would only repeat it.
	if api.JSON(v.old.Keywords["type"]) != api.JSON(v.new.Keywords["type"]) {
		c.changed(v, Breaking, "type", v.old.Keywords["type"], v.new.Keywords["type"])
		return
	}
	c.keywords(v)
	c.fields(v)
	c.element(v, "items", v.old.Items, v.new.Items)
	c.element(v, "additionalProperties", v.old.Values, v.new.Values)
	if len(v.old.Parts) != len(v.new.Parts) {
		c.add(v, Breaking, "allOf", len(v.old.Parts), len(v.new.Parts), "allOf went from %d parts to %d; %s", len(v.old.Parts), len(v.new.Parts), unjudged)
		return
	}
	for i := range v.old.Parts {
		c.enqueue(v, v.old.Parts[i], v.new.Parts[i], "")
	}
}

func (c *comparer) element(v visit, keyword string, before, after *api.Schema) {
	switch {
	case before != nil && after != nil:
		c.enqueue(v, before, after, "[*]")
	case before != nil:
		c.add(v, Breaking, keyword, true, nil, "the schema under %s was removed", keyword)
	case after != nil:
		c.add(v, Breaking, keyword, nil, true, "the schema under %s is new", keyword)
	}
}

var plainName = regexp.MustCompile(`^[\w$-]+$`)

func step(name string) string {
	if plainName.MatchString(name) {
		return "." + name
	}
	return "." + strconv.Quote(name)
}

func (c *comparer) fields(v visit) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(v.old.Properties)), maps.Keys(v.new.Properties))
	for _, name := range slices.Concat(v.old.List("required"), v.new.List("required")) {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		field, was, is := v.below(step(name)), v.old.Requires(name), v.new.Requires(name)
		field.old, field.new = v.old.Properties[name], v.new.Properties[name]
		added := field.old == nil && field.new != nil
		switch {
		case field.old != nil && field.new == nil:
			c.add(field, Breaking, "field", name, nil, "the field was removed")
		case added && is && !was:
			c.add(field, Breaking, "field", nil, name, "the field is new, and required")
		case added && (v.old.Keywords[api.KeepsUnknown] == true || v.old.Keywords["additionalProperties"] == true || v.old.Values != nil):
			c.add(field, Breaking, "field", nil, name, "the field is new, and stored objects may have any value under its name")
		case added:
			c.add(field, Compatible, "field", nil, name, "the field is new, and optional")
		case is && !was:
			c.add(field, Breaking, "required", false, true, "the field is now required")
		case was && !is:
			c.add(field, Compatible, "required", true, false, "the field is now optional")
		}
		if field.old != nil && field.new != nil {
			c.enqueue(v, field.old, field.new, step(name))
		}
	}
}
