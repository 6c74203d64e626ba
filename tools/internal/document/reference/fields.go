package reference

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// maxDepth ends the nesting of a definition that includes itself through allOf.
const maxDepth = 200

// describe fills in a field of a section. A named type is linked to, and any other is written out.
func (p *page) describe(f *field, s *api.Schema, owner *section, depth int) {
	merged := s.Merged()
	f.Description, f.Facts = unwrap(merged.Text("description")), facts(merged, "")
	// A list or map shows the fields of what it holds.
	for s.Ref == nil && cmp.Or(merged.Items, merged.Values) != nil && merged.Properties == nil && depth < maxDepth {
		f.Before += map[bool]string{true: "list of ", false: "map of "}[merged.Items != nil]
		s, depth = cmp.Or(merged.Items, merged.Values), depth+1
		if merged = s.Merged(); s.Ref == nil {
			f.Facts = append(f.Facts, facts(merged, "Each: ")...)
		}
	}
	if target := p.sections[s.Ref]; target != nil {
		f.Type = link{target.Name, target.ID}
		if use := (link{owner.Name, owner.ID}); target != owner && !slices.Contains(target.UsedBy, use) {
			target.UsedBy = append(target.UsedBy, use)
		}
		return
	}
	// Fields that come from another definition, through allOf, are shown only one level deep. Its own section has the rest.
	if f.Type.Text = typeName(merged); depth > 0 && slices.ContainsFunc(s.Parts, func(part *api.Schema) bool { return part.Ref != nil }) || s.Ref != nil && depth > 0 {
		depth = max(depth, maxDepth-1)
	}
	if depth >= maxDepth {
		return
	}
	// A kind's standard fields go first, then the required ones.
	names := slices.Sorted(maps.Keys(merged.Properties))
	rank := func(name string) int {
		if i := slices.Index([]string{"apiVersion", "kind", "metadata", "spec", "status"}, name); depth == 0 && i >= 0 && merged.Properties["apiVersion"] != nil {
			return i - 5
		}
		return map[bool]int{false: 1}[merged.Requires(name)]
	}
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	for _, name := range names {
		child := &field{ID: f.ID + "." + strings.ReplaceAll(anchor(name), ".", "~2e"), Name: name, Required: merged.Requires(name)}
		p.describe(child, merged.Properties[name], owner, depth+1)
		f.Fields = append(f.Fields, child)
	}
}

func typeName(s *api.Schema) string {
	switch {
	case s.Keywords[api.IntOrString] == true || s.Text("format") == "int-or-string":
		return "integer or string"
	case s.Text("$ref") != "":
		return path.Base(s.Text("$ref"))
	case s.Text("format") != "" && s.Text("type") != "":
		return s.Text("type") + " (" + s.Text("format") + ")"
	}
	var options []string
	for _, option := range slices.Concat(s.List("oneOf"), s.List("anyOf")) {
		if name := document.Get[string](option, "type"); name != "" {
			options = append(options, name)
		}
	}
	return cmp.Or(s.Text("type"), strings.Join(options, " or "), "any")
}

var labels = [][2]string{
	{"default", "Default"}, {"enum", "One of"}, {"minimum", "Minimum"}, {"maximum", "Maximum"}, {"multipleOf", "Multiple of"},
	{"minLength", "Min length"}, {"maxLength", "Max length"}, {"pattern", "Pattern"}, {"minItems", "Min items"}, {"maxItems", "Max items"},
	{"minProperties", "Min entries"}, {"maxProperties", "Max entries"}, {"uniqueItems", "Unique items"}, {api.ListMapKeys, "Keyed by"},
	{"nullable", "May be null"}, {"x-nullable", "May be null"}, {api.KeepsUnknown, "Keeps unknown fields"},
}

func facts(s *api.Schema, prefix string) (all []fact) {
	for _, l := range labels {
		value, f := s.Keywords[l[0]], fact{Label: l[1]}
		switch {
		// openapi-gen gives these two defaults to every field that is never omitted.
		case value == nil, l[0] != "default" && value == false, l[0] == "default" && (value == "" || api.JSON(value) == "{}"):
			continue
		case l[0] == "enum", l[0] == api.ListMapKeys:
			for _, item := range s.List(l[0]) {
				f.Values = append(f.Values, api.JSON(item))
			}
		case l[0] == "pattern":
			f.Values = []string{s.Text(l[0])}
		case l[0] == "default", value != true:
			f.Values = []string{api.JSON(value)}
		}
		if s.Keywords["exclusive"+l[1]] == true {
			f.Label = map[string]string{"Minimum": "Above", "Maximum": "Below"}[l[1]]
		}
		all = append(all, f)
	}
	if s.Text(api.ListType) == "set" {
		all = append(all, fact{Label: "Unique items"})
	}
	for _, rule := range s.List(api.Rules) {
		all = append(all, fact{"Rule", []string{document.Get[string](rule, "rule")}, document.Get[string](rule, "message")})
	}
	for i := range all {
		all[i].Label = prefix + all[i].Label
	}
	return all
}

// controller-gen keeps a Go comment's line breaks. softBreak matches those that only wrap a paragraph, and not
// those before a list item, an indented line or a blank one.
var softBreak, blankLines = regexp.MustCompile(`([^\s:])\n([\pL("'\x60])`), regexp.MustCompile(`\n{3,}`)

func unwrap(text string) string {
	return blankLines.ReplaceAllString(softBreak.ReplaceAllString(strings.TrimSpace(text), "$1 $2"), "\n\n")
}
