package reference

import (
	"reflect"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A fact is a constraint: a label, and then a value, some choices or a rule. web/refusal.js knows facts by their labels.
type fact struct {
	Label   string
	Value   line
	Choices []line
	Rule    *rule
}

// A rule is a CEL validation rule. The server prints what Expression gives, or else Message, or else the rule itself.
type rule struct{ Message, Expression, CEL string }

var labels = [][2]string{
	{"default", "Default"}, {"enum", "One of"}, {"minimum", "Minimum"}, {"maximum", "Maximum"}, {"multipleOf", "Multiple of"},
	{"minLength", "Min length"}, {"maxLength", "Max length"}, {"pattern", "Pattern"}, {"minItems", "Min items"}, {"maxItems", "Max items"},
	{"minProperties", "Min entries"}, {"maxProperties", "Max entries"}, {"uniqueItems", "Unique items"}, {api.ListMapKeys, "Keyed by"},
	{"nullable", "May be null"}, {"x-nullable", "May be null"}, {api.KeepsUnknown, "Keeps unknown fields"}, {"readOnly", "Read only"},
	{"writeOnly", "Write only"}, {"deprecated", "Deprecated"},
}

// facts returns the constraints of a merged schema. isAlwaysSet is true of a required field, and of what a list or a map holds.
func (p *page) facts(s *api.Schema, owner *section, isAlwaysSet bool) (all []fact) {
	// Merging keeps one value of each keyword, but those of all parts apply.
	parts, seen := []*api.Schema{s}, map[*api.Schema]bool{}
	for todo := s.Parts; len(todo) > 0; todo = todo[1:] {
		if !seen[todo[0]] {
			part := todo[0].Flat()
			seen[todo[0]], parts, todo = true, append(parts, part), append(slices.Clip(todo), part.Parts...)
		}
	}
	for _, part := range parts {
		for _, f := range slices.Concat(limits(part), p.choices(part, parts, owner)) {
			if f.Label == "Default" && (part != s || isZeroOfGo(s, isAlwaysSet)) {
				continue
			}
			if !slices.ContainsFunc(all, func(other fact) bool { return reflect.DeepEqual(other, f) }) {
				all = append(all, f)
			}
		}
	}
	for _, r := range s.List(api.Rules) {
		text := func(key string) string { return strings.TrimSpace(document.Get[string](r, key)) }
		all = append(all, fact{Label: "Rule", Rule: &rule{text("message"), text("messageExpression"), text("rule")}})
	}
	return all
}

// isZeroOfGo reports whether a schema's default is one of those that openapi-gen gives to every struct, and to every value
// that is never omitted. They tell a reader nothing. A CRD has only the defaults that its author wrote.
func isZeroOfGo(s *api.Schema, isAlwaysSet bool) bool {
	value := api.JSON(s.Keywords["default"])
	return !s.IsCustom && (value == "{}" || isAlwaysSet && slices.Contains([]string{`""`, "0", "false"}, value))
}

// limits returns the facts that are one keyword each.
func limits(s *api.Schema) (all []fact) {
	for _, l := range labels {
		keyword, f := l[0], fact{Label: l[1]}
		switch value := s.Keywords[keyword]; {
		case value == nil, keyword != "default" && value == false:
			continue
		// An API server says uniqueItems of every parameter, whatever its type.
		case keyword == "uniqueItems" && s.Text("type") != "" && s.Text("type") != "array":
			continue
		case keyword == "enum", keyword == api.ListMapKeys:
			f.Value = codes(s.List(keyword), " ")
		case keyword == "pattern":
			f.Value = line{code(s.Text(keyword))}
		case keyword == "default", value != true:
			f.Value = line{code(api.JSON(value))}
		}
		if s.Keywords["exclusive"+f.Label] == true {
			f.Label = map[string]string{"Minimum": "Above", "Maximum": "Below"}[f.Label]
		}
		all = append(all, f)
	}
	if s.Text(api.ListType) == "set" {
		all = append(all, fact{Label: "Unique items"})
	}
	return all
}

// codes shows each value as JSON.
func codes(values []any, between string) line {
	var each []line
	for _, value := range values {
		each = append(each, line{code(api.JSON(value))})
	}
	return join(each, between)
}
