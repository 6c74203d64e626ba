package reference

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// choices puts a schema's oneOf, anyOf and not into words. parts are those of its allOf, which know the definitions that these name.
func (p *page) choices(s *api.Schema, parts []*api.Schema, owner *section) (all []fact) {
	if s.Keywords["oneOf"] == nil && s.Keywords["anyOf"] == nil && s.Keywords["not"] == nil {
		return nil
	}
	w := wording{owner: owner, named: map[string]*section{}}
	for _, part := range parts {
		for _, mention := range part.Mentions {
			for _, definition := range mention.Definitions {
				w.named[definition.Name] = p.sections[definition]
			}
		}
	}
	for _, l := range [][2]string{{"oneOf", "Exactly one of"}, {"anyOf", "At least one of"}} {
		// The field's type already says a choice of mere types, such as integer or string.
		if slices.ContainsFunc(s.List(l[0]), func(option any) bool { return len(api.Without(document.Get[document.Object](option), "type")) > 0 }) {
			all = append(all, fact{Label: l[1], Choices: w.each(s.List(l[0]), "")})
		}
	}
	if not := s.Keywords["not"]; not != nil {
		all = append(all, fact{Label: "Never", Choices: []line{w.condition(not, "")}})
	}
	return all
}

// A wording says what a schema demands, as in: `type` is `"IPAddress"` and `value` is set.
type wording struct {
	owner *section
	named map[string]*section
}

func (w wording) each(schemas []any, subject string) (lines []line) {
	for _, schema := range schemas {
		lines = append(lines, w.condition(schema, subject))
	}
	return lines
}

// condition words a schema of the field at a path, or of the value itself if subject is empty.
func (w wording) condition(schema any, subject string) line {
	s := document.Get[document.Object](schema)
	var clauses []line
	say := func(verb string, what ...span) {
		who := span{Text: "it"}
		if subject != "" {
			who = code(subject)
		}
		clauses = append(clauses, append(line{who, {Text: " " + verb}}, what...))
	}
	below := func(name string) string { return strings.TrimPrefix(subject+"."+name, ".") }
	rest := api.Without(s, "$ref", "type", "enum", "required", "properties", "items", "not", "oneOf", "anyOf", "allOf", "description", "title", "example")
	if ref := document.Get[string](s, "$ref"); w.named[path.Base(ref)] != nil {
		l := w.named[path.Base(ref)].linkFrom(w.owner)
		say("is ", span{Text: l.Text, Href: "#" + l.ID})
	} else if ref != "" {
		say("is ", code(ref))
	}
	if name := document.Get[string](s, "type"); name != "" && s["properties"] == nil && s["enum"] == nil {
		say("is of type " + name)
	}
	if enum := document.Get[[]any](s, "enum"); enum != nil {
		say("is ", codes(enum, " or ")...)
	}
	for _, name := range document.Get[[]any](s, "required") {
		clauses = append(clauses, line{code(below(document.Get[string](name))), {Text: " is set"}})
	}
	properties := document.Get[document.Object](s, "properties")
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if len(document.Get[document.Object](properties, name)) > 0 {
			clauses = append(clauses, w.condition(properties[name], below(name)))
		}
	}
	if s["items"] != nil {
		clauses = append(clauses, w.condition(s["items"], subject+"[*]"))
	}
	for _, keyword := range slices.Sorted(maps.Keys(rest)) {
		text, isText := rest[keyword].(string)
		if !isText {
			text = api.JSON(rest[keyword])
		}
		say("has "+keyword+" ", code(text))
	}
	clauses = append(clauses, w.each(document.Get[[]any](s, "allOf"), subject)...)
	if options := document.Get[[]any](s, "anyOf"); options != nil {
		clauses = append(clauses, bracketed("", join(w.each(options, subject), " or ")))
	}
	if options := document.Get[[]any](s, "oneOf"); options != nil {
		clauses = append(clauses, bracketed("exactly one of ", join(w.each(options, subject), "; ")))
	}
	if enum := document.Get[[]any](s, "not", "enum"); enum != nil && len(document.Get[document.Object](s, "not")) == 1 {
		say("is not ", codes(enum, " or ")...)
	} else if s["not"] != nil {
		clauses = append(clauses, bracketed("not ", w.condition(s["not"], subject)))
	}
	if clauses == nil {
		say("is anything")
	}
	return join(clauses, " and ")
}

func bracketed(before string, l line) line {
	return slices.Concat(line{{Text: before + "("}}, l, line{{Text: ")"}})
}
