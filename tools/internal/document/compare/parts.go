package compare

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// parts compares those of allOf, each with the one in its position.
func (c *comparer) parts(v visit) {
	if len(v.old.Parts) != len(v.new.Parts) {
		c.add(v, always(Breaking), "allOf", len(v.old.Parts), len(v.new.Parts), "allOf went from %d parts to %d; %s", len(v.old.Parts), len(v.new.Parts), unjudged)
		return
	}
	if v.whole == nil && v.old.Parts != nil {
		v.whole = v.old.Merged()
		c.work += len(v.whole.Properties)
	}
	for i := range v.old.Parts {
		c.enqueue(v, v.old.Parts[i], v.new.Parts[i], "")
	}
}

// foldParts returns the visit without allOf, if both schemas mean the same without.
func (c *comparer) foldParts(v visit) visit {
	before, after := c.folded(v.old), c.folded(v.new)
	if before == nil || after == nil {
		return v
	}
	what, old, now := "allOf", any(len(v.old.Parts)), any(len(v.new.Parts))
	if !isSame(v.old.Keywords["type"], v.new.Keywords["type"]) {
		what, old, now = "type", v.old.Keywords["type"], v.new.Keywords["type"]
	}
	wider := line(v.at.place(), what, raw(old), raw(now))
	v.old, v.new, v.wider = before, after, wider
	c.add(v, always(same), what, old, now, "allOf is written another way")
	return v
}

// folded returns one schema for all parts, or nil if two of them say different things of one keyword or field.
func (c *comparer) folded(s *api.Schema) *api.Schema {
	whole := *s
	whole.Keywords, whole.Properties, whole.Mentions, whole.Parts = document.Object{}, map[string]*api.Schema{}, map[string]api.Mention{}, nil
	absorb(&whole, s)
	parts, seen := []*api.Schema{s}, map[*api.Schema]bool{}
	for todo := slices.Clone(s.Parts); len(todo) > 0 && !c.isPastLimit(); todo = todo[1:] {
		if !seen[todo[0]] {
			part := c.flat(todo[0])
			seen[todo[0]], todo, parts = true, append(todo, part.Parts...), append(parts, part)
			if c.work += part.Weight; !absorb(&whole, part) {
				return nil
			}
		}
	}
	// These keywords speak only of the others in their own part.
	for _, part := range parts {
		limitsFields := part.Values != nil || part.Keywords["additionalProperties"] == false
		if limitsFields && len(part.Properties) != len(whole.Properties) {
			return nil
		}
		for exclusive, bound := range map[string]string{"exclusiveMaximum": "maximum", "exclusiveMinimum": "minimum"} {
			if part.Keywords[exclusive] == true && part.Keywords[bound] == nil {
				return nil
			}
		}
	}
	return &whole
}

func absorb(whole, part *api.Schema) bool {
	for keyword, value := range part.Keywords {
		switch own := whole.Keywords[keyword]; {
		case own == nil && (keyword == "required" || keyword == api.Rules):
			whole.Keywords[keyword] = slices.Clone(value.([]any))
		case own == nil:
			if whole.Keywords[keyword] = value; part.Mentions[keyword].Definitions != nil {
				whole.Mentions[keyword] = part.Mentions[keyword]
			}
		case keyword == "required" || keyword == api.Rules:
			whole.Keywords[keyword] = append(own.([]any), value.([]any)...)
		case keyword == "enum" && missing(own.([]any), value.([]any)) == nil && missing(value.([]any), own.([]any)) == nil:
		case !isProse(keyword) && !isSame(own, value):
			return false
		}
	}
	for name, field := range part.Properties {
		if whole.Properties[name] = cmp.Or(whole.Properties[name], field); !areAlike(whole.Properties[name], field) {
			return false
		}
	}
	whole.Items, whole.Values, whole.Weight = cmp.Or(whole.Items, part.Items), cmp.Or(whole.Values, part.Values), whole.Weight+part.Weight
	return (part.Items == nil || areAlike(whole.Items, part.Items)) && (part.Values == nil || areAlike(whole.Values, part.Values))
}

// areAlike is for two schemas of one side.
func areAlike(x, y *api.Schema) bool {
	return x == y || x != nil && y != nil && x.Ref == y.Ref && reflect.DeepEqual(x.Keywords, y.Keywords) && areAlike(x.Items, y.Items) && areAlike(x.Values, y.Values) &&
		maps.EqualFunc(x.Properties, y.Properties, areAlike) && slices.EqualFunc(x.Parts, y.Parts, areAlike)
}
