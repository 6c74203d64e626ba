package api

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"net/url"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A grapher turns the schemas of one document into a graph, and checks the keywords that are relied on.
type grapher struct {
	doc *document.Base
	// byRef holds the definitions by the $ref that names each.
	byRef map[string]*Schema
	errs  finding.List
}

func (g *grapher) bad(pointer, want string) {
	g.errs = append(g.errs, finding.New(g.doc.At(pointer), "correct it, or generate the file again", "%s must be %s", pointer, want))
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func listOf[T any](value any) bool {
	list, ok := value.([]any)
	return ok && !slices.ContainsFunc(list, func(item any) bool { return !is[T](item) })
}

// shapeOf returns what a keyword's value must be, and whether this value is that.
func shapeOf(keyword string, value any) (want string, ok bool) {
	switch keyword {
	case "maximum", "minimum", "maxLength", "minLength", "maxItems", "minItems", "maxProperties", "minProperties", "multipleOf":
		return "a number", number(value) != nil
	case "nullable", "uniqueItems", "exclusiveMaximum", "exclusiveMinimum", KeepsUnknown:
		return "true or false", is[bool](value)
	case "$ref", "pattern", "format", ListType:
		return "text", is[string](value)
	case "required", ListMapKeys:
		return "a list of names", listOf[string](value)
	case "enum":
		return "a list", is[[]any](value)
	case "allOf", "anyOf", "oneOf", Rules:
		return "a list of objects", listOf[document.Object](value)
	case "properties":
		return "an object", is[document.Object](value)
	}
	return "", true
}

func (g *grapher) fill(s *Schema, value any, pointer string) *Schema {
	object, ok := value.(document.Object)
	if s.Keywords = (document.Object{}); !ok {
		g.bad(pointer, "a schema, which is an object")
	}
	for keyword, v := range object {
		below := func(value any, keys ...string) *Schema {
			return g.fill(&Schema{}, value, document.Pointer(pointer, append([]string{keyword}, keys...)...))
		}
		want, ok := shapeOf(keyword, v)
		switch {
		case !ok:
			g.bad(document.Pointer(pointer, keyword), want)
		case keyword == "properties":
			s.Properties = map[string]*Schema{}
			for name, property := range v.(document.Object) {
				s.Properties[name] = below(property, name)
			}
		case keyword == "items" && !is[[]any](v):
			s.Items = below(v)
		case keyword == "additionalProperties" && !is[bool](v):
			s.Values = below(v)
		case keyword == "allOf":
			for i, part := range v.([]any) {
				s.Parts = append(s.Parts, below(part, strconv.Itoa(i)))
			}
		case keyword != document.GroupVersionKind:
			s.Keywords[keyword] = v
		}
	}
	if ref, err := url.PathUnescape(s.Text("$ref")); err == nil && g.byRef[ref] != nil {
		s.Ref = g.byRef[ref]
		delete(s.Keywords, "$ref")
	} else if wrapped := document.Get[[]any](object, "allOf"); len(s.Parts) == 1 && len(wrapped[0].(document.Object)) == 1 && s.Parts[0].Properties == nil && document.Get[string](wrapped[0], "$ref") != "" {
		s.Ref = s.Parts[0].Ref
		maps.Copy(s.Keywords, s.Parts[0].Keywords)
		s.Parts = nil
	}
	return s
}

// maxAliases bounds a chain of definitions that are only references, which also ends a circle of them.
const maxAliases = 100

// definitions returns those of the section at a pointer.
func (g *grapher) definitions(section document.Object, pointer string) map[string]*Schema {
	byName := map[string]*Schema{}
	g.byRef = map[string]*Schema{}
	for name := range section {
		byName[name] = &Schema{Name: name}
		g.byRef["#"+document.Pointer(pointer, name)] = byName[name]
	}
	for name, value := range section {
		g.fill(byName[name], value, document.Pointer(pointer, name))
	}
	for name, s := range byName {
		for range maxAliases {
			s = cmp.Or(s.Ref, s)
		}
		if s.Ref != nil {
			g.bad(document.Pointer(pointer, name), "more than a circle of references")
		}
	}
	return byName
}
