package compare

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// parts compares the parts of allOf.
func (c *comparer) parts(v visit) {
	if len(v.old.Parts) != len(v.new.Parts) {
		c.add(v, always(Breaking), "allOf", len(v.old.Parts), len(v.new.Parts), "allOf went from %d parts to %d; %s", len(v.old.Parts), len(v.new.Parts), unjudged)
		return
	}
	after := aligned(v.old.Parts, v.new.Parts)
	if !slices.Equal(after, v.new.Parts) {
		c.regrouped(v)
	}
	for i := range v.old.Parts {
		c.enqueue(v, v.old.Parts[i], after[i], "")
	}
}

// aligned returns the new parts in the order of the old ones that they are like. The others keep their order.
func aligned(before, after []*api.Schema) []*api.Schema {
	name := func(s *api.Schema) string {
		if s.Ref != nil {
			return s.Ref.Name
		}
		return api.JSON([]any{s.Keywords, strings.Join(slices.Sorted(maps.Keys(s.Properties)), " ")})
	}
	free, taken, ordered := map[string][]*api.Schema{}, map[*api.Schema]bool{}, make([]*api.Schema, len(after))
	for _, s := range after {
		free[name(s)] = append(free[name(s)], s)
	}
	for i, s := range before {
		if like := free[name(s)]; len(like) > 0 {
			ordered[i], taken[like[0]], free[name(s)] = like[0], true, like[1:]
		}
	}
	rest := slices.DeleteFunc(slices.Clone(after), func(s *api.Schema) bool { return taken[s] })
	for i := range ordered {
		if ordered[i] == nil {
			ordered[i], rest = rest[0], rest[1:]
		}
	}
	return ordered
}

func (c *comparer) regrouped(v visit) {
	if change := c.add(v, always(same), "allOf", len(v.old.Parts), len(v.new.Parts), "allOf is written another way"); change.entries != nil {
		change.entries[0].regroups = true
	}
}

// foldParts returns the visit without allOf, if both schemas mean the same without.
func (c *comparer) foldParts(v visit) visit {
	if before, after := c.folded(v.old), c.folded(v.new); before != nil && after != nil {
		c.regrouped(v)
		v.old, v.new, v.unfolded = before, after, &[2]*api.Schema{v.old, v.new}
	}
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

// areAlike reports whether two schemas are equal. Both must be from one side, since references are compared by pointer.
func areAlike(x, y *api.Schema) bool {
	return x == y || x != nil && y != nil && x.Ref == y.Ref && reflect.DeepEqual(x.Keywords, y.Keywords) && areAlike(x.Items, y.Items) && areAlike(x.Values, y.Values) &&
		maps.EqualFunc(x.Properties, y.Properties, areAlike) && slices.EqualFunc(x.Parts, y.Parts, areAlike)
}
