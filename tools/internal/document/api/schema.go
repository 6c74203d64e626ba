package api

import (
	"cmp"
	"encoding/json"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// A Schema is a node of an API's graph, which may have cycles.
type Schema struct {
	// Name is that of a definition, and empty for a schema inside another.
	Name string
	// Keywords holds the schema's keywords, except those that have a field below.
	Keywords   document.Object
	Properties map[string]*Schema
	// Items is the schema of a list's items, and Values that of a map's values.
	Items, Values *Schema
	// Ref is the definition that this refers to. A reference that leads nowhere stays in Keywords.
	Ref *Schema
	// Parts holds allOf, unless that only wraps a reference.
	Parts []*Schema
	// Mentions has an entry for each keyword, such as oneOf, whose value refers to definitions.
	Mentions map[string]Mention
	// Subtypes holds what a discriminator's values name, unless its mapping does. IsNamedInData is true of each.
	Subtypes      map[string]*Schema
	IsNamedInData bool
	// Weight is about the cost of comparing the schema, without those below it.
	Weight int

	// IsCustom is true within a custom resource, where the server fills in defaults and prunes unknown fields.
	// The other three are set only there.
	IsCustom bool
	// IsOpen is true if unknown fields are kept.
	IsOpen bool
	// IsResource is true of the kind itself, and of an embedded one.
	IsResource bool
	// IsBuiltIn is true within a resource's apiVersion, kind and metadata, which exist whether the schema has them or not.
	IsBuiltIn bool
}

// A Mention is a keyword's value without the names of definitions, and those definitions in order.
type Mention struct {
	Outline     any
	Definitions []*Schema
}

var limits = []string{
	"maximum", "minimum", "maxLength", "minLength", "maxItems", "minItems", "maxProperties", "minProperties", "multipleOf", "uniqueItems", "exclusiveMaximum", "exclusiveMinimum",
	"type", "format", "pattern", "enum", "required", "additionalProperties", "anyOf", "oneOf", "not", Rules,
}

// Flat returns the schema with what it refers to written out, one level deep.
func (s *Schema) Flat() *Schema {
	if s.Ref == nil {
		return s
	}
	flat := *s.Ref.Flat()
	// Where both have a keyword that limits values, both apply.
	both := &Schema{Keywords: document.Object{}, Mentions: map[string]Mention{}}
	for keyword, value := range s.Keywords {
		if own := flat.Keywords[keyword]; own != nil && slices.Contains(limits, keyword) && JSON(own) != JSON(value) {
			both.Keywords[keyword], both.Mentions[keyword] = own, flat.Mentions[keyword]
		}
	}
	if len(both.Keywords) > 0 {
		flat.Parts = append(slices.Clip(flat.Parts), both)
	}
	if s.Subtypes != nil {
		flat.Subtypes = s.Subtypes
	}
	flat.Keywords = maps.Clone(flat.Keywords)
	maps.Copy(flat.Keywords, s.Keywords)
	if flat.Weight += s.Weight; s.Mentions != nil {
		inner := flat.Mentions
		flat.Mentions = maps.Clone(s.Mentions)
		for keyword, mention := range inner {
			if s.Keywords[keyword] == nil {
				flat.Mentions[keyword] = mention
			}
		}
	}
	if flat.Name = s.Ref.Name; s.Properties != nil || s.Items != nil || s.Values != nil || s.Parts != nil {
		flat.Parts = append(slices.Clip(flat.Parts), &Schema{Keywords: document.Object{}, Properties: s.Properties, Items: s.Items, Values: s.Values, Parts: s.Parts})
	}
	return &flat
}

// Merged is Flat with the parts of allOf folded in, for showing. Of two values for a keyword, the first stays.
func (s *Schema) Merged() *Schema {
	merged := *s.Flat()
	todo, seen := merged.Parts, map[*Schema]bool{}
	if todo == nil {
		return &merged
	}
	merged.Keywords, merged.Properties = maps.Clone(merged.Keywords), map[string]*Schema{}
	maps.Copy(merged.Properties, s.Flat().Properties)
	for ; len(todo) > 0; todo = todo[1:] {
		if seen[todo[0]] {
			continue
		}
		part := todo[0].Flat()
		seen[todo[0]], todo = true, append(slices.Clip(todo), part.Parts...)
		for name, property := range part.Properties {
			merged.Properties[name] = combined(merged.Properties[name], property)
		}
		merged.Items, merged.Values = cmp.Or(merged.Items, part.Items), cmp.Or(merged.Values, part.Values)
		for key, value := range part.Keywords {
			if key == "required" || key == Rules {
				merged.Keywords[key] = slices.Concat(merged.List(key), part.List(key))
			} else if merged.Keywords[key] == nil {
				merged.Keywords[key] = value
			}
		}
	}
	return &merged
}

// combined returns a property that two parts of allOf both have. The later one leads if it has a type, and otherwise only adds limits.
func combined(earlier, later *Schema) *Schema {
	if earlier == nil || earlier == later {
		return later
	}
	if later.Ref != nil || later.Text("type") != "" {
		earlier, later = later, earlier
	}
	both := *earlier
	both.Parts = append(slices.Clip(both.Parts), later)
	return &both
}

// Kubernetes' extensions.
const (
	Rules        = "x-kubernetes-validations"
	KeepsUnknown = "x-kubernetes-preserve-unknown-fields"
	IntOrString  = "x-kubernetes-int-or-string"
	Embedded     = "x-kubernetes-embedded-resource"
	ListType     = "x-kubernetes-list-type"
	ListMapKeys  = "x-kubernetes-list-map-keys"
	// SelectableFields is in a document only. A CRD has that beside its schema.
	SelectableFields = "x-kubernetes-selectable-fields"
)

// Text returns a keyword's value, or "".
func (s *Schema) Text(keyword string) string { return document.Get[string](s.Keywords, keyword) }

// List returns a keyword's value, or nil.
func (s *Schema) List(keyword string) []any { return document.Get[[]any](s.Keywords, keyword) }

// Number returns a keyword's value, or nil.
func (s *Schema) Number(keyword string) *big.Rat { return number(s.Keywords[keyword]) }

// MayHaveAny says whether the schema lets an object keep a field that it doesn't name.
func (s *Schema) MayHaveAny() bool {
	return s.IsOpen || s.Keywords[KeepsUnknown] == true || s.Keywords["additionalProperties"] == true || s.Values != nil
}

// Requires says whether a property must be there.
func (s *Schema) Requires(name string) bool { return slices.Contains(s.List("required"), any(name)) }

// hugeExponent matches exponents of 1000 and more. big.Rat would take long over those, or over as many digits, and no validator takes them.
var hugeExponent = regexp.MustCompile(`[eE][-+]?0*[1-9]\d{3}`)

func number(value any) *big.Rat {
	text, _ := value.(json.Number)
	if len(text) > 1000 || hugeExponent.MatchString(string(text)) {
		return nil
	}
	n, _ := new(big.Rat).SetString(string(text))
	return n
}

// JSON returns a value on one line, and the same text for 1 and 1.0.
func JSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(normal(value)) // a document holds only JSON's own types
	return strings.TrimSuffix(out.String(), "\n")
}

func normal(value any) any {
	switch v := value.(type) {
	case json.Number:
		if n := number(v); n != nil {
			digits, _ := n.FloatPrec()
			return json.Number(n.FloatString(digits))
		}
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i] = normal(v[i])
		}
		return list
	case document.Object:
		object := document.Object{}
		for key := range v {
			object[key] = normal(v[key])
		}
		return object
	}
	return value
}
