package reference

import (
	"cmp"
	"maps"
	"path"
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
	f.Description, f.Facts = parseProse(merged.Text("description")), p.facts(merged, owner, f.Required)
	// A list or map shows the fields of what it holds.
	for each := ""; s.Ref == nil && cmp.Or(merged.Items, merged.Values) != nil && merged.Properties == nil && depth < maxDepth; {
		holder, held, above := "map of ", "Each value: ", merged.Text("description")
		if merged.Items != nil {
			holder, held = "list of ", "Each item: "
		}
		f.Before, each = f.Before+holder, each+held
		s, depth = cmp.Or(merged.Items, merged.Values), depth+1
		// What a named type says of itself is in its own section.
		own := s
		if merged = s.Merged(); s.Ref == nil {
			own = merged
		}
		if text := own.Text("description"); text != above {
			f.Description = append(f.Description, parseProse(text).labelled(each)...)
		}
		for _, inner := range p.facts(own, owner, true) {
			inner.Label = each + inner.Label
			f.Facts = append(f.Facts, inner)
		}
	}
	if target := p.sections[s.Ref]; target != nil {
		f.Type = target.linkFrom(owner)
		return
	}
	// Fields that come from another definition, through allOf, are shown only one level deep. Its own section has the rest.
	if f.Type.Text = typeName(merged); depth > 0 && includesDefinition(s) {
		depth = max(depth, maxDepth-1)
	}
	if depth >= maxDepth {
		return
	}
	for _, name := range fieldNames(merged, depth == 0) {
		child := &field{ID: f.ID + "." + step(name), Name: name, Required: merged.Requires(name)}
		p.describe(child, merged.Properties[name], owner, depth+1)
		f.Fields = append(f.Fields, child)
	}
}

func includesDefinition(s *api.Schema) bool {
	return s.Ref != nil || slices.ContainsFunc(s.Parts, includesDefinition)
}

// fieldNames puts a kind's standard fields first, then the required ones.
func fieldNames(s *api.Schema, isTop bool) []string {
	standard := []string{"apiVersion", "kind", "metadata", "spec", "status"}
	rank := func(name string) int {
		if i := slices.Index(standard, name); isTop && i >= 0 && s.Properties["apiVersion"] != nil {
			return i - len(standard)
		} else if s.Requires(name) {
			return 0
		}
		return 1
	}
	names := slices.Sorted(maps.Keys(s.Properties))
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	return names
}

// linkFrom returns a link to a section, and records which other one uses it.
func (s *section) linkFrom(user *section) link {
	use := link{user.Name, user.ID}
	if user.Version != s.Version && user.Version != "" {
		use.Text += " " + path.Base(user.Version)
	}
	if s != user && !slices.Contains(s.UsedBy, use) {
		s.UsedBy = append(s.UsedBy, use)
	}
	return link{s.Name, s.ID}
}

func typeName(s *api.Schema) string {
	switch {
	case s.Keywords[api.IntOrString] == true || s.Text("format") == "int-or-string":
		return "integer or string"
	case s.Text("$ref") != "":
		return path.Base(s.Text("$ref"))
	case s.Text("format") != "" && s.Text("type") != "":
		return s.Text("type") + " (" + s.Text("format") + ")"
	case s.Text("type") != "":
		return s.Text("type")
	case len(s.Properties) > 0:
		return "object"
	}
	var options []string
	for _, option := range slices.Concat(s.List("oneOf"), s.List("anyOf")) {
		name := document.Get[string](option, "type")
		if ref := document.Get[string](option, "$ref"); ref != "" {
			name = path.Base(ref)
		}
		if name != "" && !slices.Contains(options, name) {
			options = append(options, name)
		}
	}
	return cmp.Or(strings.Join(options, " or "), "any")
}
