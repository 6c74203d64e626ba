package compare

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// choices compares a keyword that holds schemas, such as oneOf. It returns false if the two differ in more than order, prose and the definitions that they refer to.
func (c *comparer) choices(v visit, keyword string) bool {
	before, after := v.old.Keywords[keyword], v.new.Keywords[keyword]
	old, now := v.old.Mentions[keyword], v.new.Mentions[keyword]
	isUnion, hasReferences := keyword == "oneOf" || keyword == "anyOf", old.Definitions != nil && len(old.Definitions) == len(now.Definitions)
	if before == nil || after == nil || !hasReferences && !isUnion && keyword != "not" {
		return false
	}
	for _, level := range []Level{same, Description} {
		switch {
		case isUnion && isSame(sorted(bare(before, level)), sorted(bare(after, level))) && len(old.Definitions) == len(now.Definitions):
			old.Definitions, now.Definitions = slices.SortedFunc(slices.Values(old.Definitions), byName), slices.SortedFunc(slices.Values(now.Definitions), byName)
		case hasReferences && isSame(bare(old.Outline, level), bare(now.Outline, level)):
		case old.Definitions == nil && now.Definitions == nil && isSame(bare(before, level), bare(after, level)):
		default:
			continue
		}
		c.changed(v, always(level), keyword, before, after)
		c.mentioned(v, keyword, old.Definitions, now.Definitions)
		return true
	}
	return false
}

func byName(x, y *api.Schema) int { return cmp.Compare(x.Name, y.Name) }

func sorted(list any) any {
	var texts []any
	for _, item := range document.Get[[]any](list) {
		texts = append(texts, api.JSON(item))
	}
	slices.SortFunc(texts, func(x, y any) int { return cmp.Compare(x.(string), y.(string)) })
	return texts
}

// bare returns a schema, or a list of them, with its sets in order. For Description, it leaves out prose too.
func bare(value any, level Level) any {
	switch v := value.(type) {
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i] = bare(v[i], level)
		}
		return list
	case document.Object:
		schema := maps.Clone(v)
		for key, inner := range v {
			switch fields, isObject := inner.(document.Object); {
			case level == Description && isProse(key):
				delete(schema, key)
			case (key == "required" || key == "enum") && document.Get[[]any](inner) != nil:
				schema[key] = sorted(inner)
			case key == "properties" && isObject:
				fields = maps.Clone(fields)
				for name := range fields {
					fields[name] = bare(fields[name], level)
				}
				schema[key] = fields
			case slices.Contains([]string{"items", "additionalProperties", "allOf", "anyOf", "oneOf", "not"}, key):
				schema[key] = bare(inner, level)
			}
		}
		return schema
	}
	return value
}

// mentioned compares the definitions that a keyword refers to.
func (c *comparer) mentioned(v visit, keyword string, before, after []*api.Schema) {
	if keyword == "oneOf" && len(v.new.List(keyword)) > 1 && v.new.Keywords["discriminator"] == nil {
		choice := &pair{}
		v.pair.below, v.pair = append(v.pair.below, edge{to: choice, isExclusive: true}), choice
	}
	for i := range before {
		if v.shared, v.whole = before[i].Name, nil; keyword == "not" {
			// Under not, looser is tighter.
			c.begin(v.at.place(), inRequest|inResponse, false, before[i], after[i])
		}
		c.enqueue(v, before[i], after[i], "")
	}
}

// subtypes compares the definitions that may stand in a schema's place. One that only one side has is reported as a type.
func (c *comparer) subtypes(v visit) {
	c.work += len(v.old.Subtypes)
	for _, name := range slices.Sorted(maps.Keys(v.old.Subtypes)) {
		if v.shared, v.whole = name, nil; v.new.Subtypes[name] != nil {
			c.enqueue(v, v.old.Subtypes[name], v.new.Subtypes[name], "")
		}
	}
}
