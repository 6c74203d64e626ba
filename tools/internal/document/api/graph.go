package api

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A grapher turns the schemas of one document into a graph, and checks the keywords that are relied on.
type grapher struct {
	doc  *document.Base
	file string
	// byRef holds the definitions by the $ref that names each.
	byRef map[string]*Schema
	// referred gathers the other files that $refs name, and unfollowed the $refs within this one that lead to no schema of the graph.
	referred   map[string]bool
	unfollowed []string
	// discriminated holds the schemas that have a discriminator.
	discriminated []*Schema
	// size counts the schemas.
	size int
	errs finding.List
}

// A pointer is a JSON pointer. It is written out only for an error, since a long key would be copied for all below it.
type pointer struct {
	parent  *pointer
	keys    []string
	written string
}

// top points at the whole document.
var top *pointer

func (p *pointer) to(keys ...string) *pointer { return &pointer{parent: p, keys: keys} }

func (p *pointer) String() string {
	if p == top {
		return ""
	}
	return document.Pointer(p.parent.String()+p.written, p.keys...)
}

const maxErrors = 20

func (g *grapher) fail(at *pointer, remedy, message string) {
	if len(g.errs) < maxErrors {
		g.errs = append(g.errs, finding.New(g.doc.At(at.String()), remedy, "%s", message))
	}
}

func (g *grapher) bad(at *pointer, want string) {
	if len(g.errs) < maxErrors {
		g.fail(at, "correct it, or generate the file again", at.String()+" must be "+want)
	}
}

// object returns nil for a value that is absent, and so does list.
func (g *grapher) object(value any, at *pointer) document.Object {
	if value != nil && !is[document.Object](value) {
		g.bad(at, "an object")
	}
	return document.Get[document.Object](value)
}

func (g *grapher) list(value any, at *pointer) []any {
	if value != nil && !is[[]any](value) {
		g.bad(at, "a list")
	}
	return document.Get[[]any](value)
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

func unescaped(ref string) string {
	plain, err := url.PathUnescape(ref)
	if err != nil {
		return ref
	}
	return plain
}

// weight is about the cost of comparing a value.
func weight(value any) int {
	total := 1
	switch v := value.(type) {
	case string:
		total += len(v) / 256
	case []any:
		for _, item := range v {
			total += weight(item)
		}
	case document.Object:
		for key, item := range v {
			total += len(key)/256 + weight(item)
		}
	}
	return total
}

func (g *grapher) fill(s *Schema, value any, at *pointer) *Schema {
	g.size++
	object, ok := value.(document.Object)
	if s.Keywords, s.Weight = (document.Object{}), 1; !ok {
		g.bad(at, "a schema, which is an object")
	}
	for keyword, v := range object {
		want, ok := shapeOf(keyword, v)
		switch {
		case !ok:
			g.bad(at.to(keyword), want)
		case keyword == "properties":
			s.Properties = map[string]*Schema{}
			for name, property := range v.(document.Object) {
				s.Properties[name] = g.fill(&Schema{}, property, at.to(keyword, name))
				s.Weight += weight(name)
			}
		case keyword == "items" && !is[[]any](v):
			s.Items = g.fill(&Schema{}, v, at.to(keyword))
		case keyword == "additionalProperties" && !is[bool](v):
			s.Values = g.fill(&Schema{}, v, at.to(keyword))
		case keyword == "allOf":
			for i, part := range v.([]any) {
				s.Parts = append(s.Parts, g.fill(&Schema{}, part, at.to(keyword, strconv.Itoa(i))))
				s.Weight++
			}
		case keyword != document.GroupVersionKind || s.Name == "":
			if keyword == "discriminator" {
				g.discriminated = append(g.discriminated, s)
			}
			s.Keywords[keyword] = v
			if s.Weight += weight(v); slices.Contains(holdSchemas, keyword) {
				g.mention(s, keyword)
			}
		}
	}
	g.noteReference(s.Text("$ref"))
	if target := g.byRef[unescaped(s.Text("$ref"))]; target != nil {
		s.Ref = target
		delete(s.Keywords, "$ref")
	} else if wrapped := document.Get[[]any](object, "allOf"); len(s.Parts) == 1 && len(wrapped[0].(document.Object)) == 1 && document.Get[string](wrapped[0], "$ref") != "" {
		s.Ref = s.Parts[0].Ref
		maps.Copy(s.Keywords, s.Parts[0].Keywords)
		s.Parts = nil
	}
	return s
}

// holdSchemas names the keywords that stay plain JSON, though they have schemas inside.
var holdSchemas = []string{"anyOf", "oneOf", "not", "items", "additionalItems", "patternProperties", "discriminator"}

// mention records the definitions that a keyword refers to, and the keyword's value without their names.
func (g *grapher) mention(s *Schema, keyword string) {
	var found []*Schema
	var blank func(value any) any
	blank = func(value any) any {
		switch v := value.(type) {
		case string:
			if target := g.byRef[unescaped(v)]; target != nil {
				found = append(found, target)
				return "#"
			}
		case []any:
			list := make([]any, len(v))
			for i := range v {
				list[i] = blank(v[i])
			}
			return list
		case document.Object:
			g.noteReference(document.Get[string](v, "$ref"))
			object := document.Object{}
			for _, key := range slices.Sorted(maps.Keys(v)) {
				object[key] = blank(v[key])
			}
			return object
		}
		return value
	}
	if outline := blank(s.Keywords[keyword]); found != nil {
		if s.Mentions == nil {
			s.Mentions = map[string]Mention{}
		}
		s.Mentions[keyword] = Mention{outline, found}
	}
}

// maxAliases bounds a chain of definitions that are only references, which also ends a circle of them.
const maxAliases = 100

// definitions reads the schemas of a document's section, and returns them by name.
func (g *grapher) definitions(section document.Object, at *pointer) map[string]*Schema {
	byName := map[string]*Schema{}
	g.byRef = map[string]*Schema{}
	for name := range section {
		byName[name] = &Schema{Name: name}
		g.byRef["#"+at.to(name).String()] = byName[name]
	}
	for _, name := range slices.Sorted(maps.Keys(section)) {
		g.fill(byName[name], section[name], at.to(name))
	}
	for name, s := range byName {
		for range maxAliases {
			s = cmp.Or(s.Ref, s)
		}
		if s.Ref != nil {
			g.fail(at.to(name), "give it a type or properties", name+" refers only to itself, through $ref")
		}
	}
	return byName
}
