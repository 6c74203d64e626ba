package published

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// kind returns the schema of a version.
func (p *publisher) kind(v version) object {
	root := document.Clone(document.Get[object](v.Resource.Entry, "schema", "openAPIV3Schema"))
	document.Walk(root, "", func(s object, _ string) {
		dropInvalid(s)
		dropUnset(s)
	})
	eachValue(root, dropInvalidValues)
	switch {
	case p.IsV3():
		eachValue(root, spellOutIntOrString)
	case p.Paths:
		toServersSwagger(root, true)
	default:
		toTypedSwagger(root)
	}
	eachValue(root, func(s object) {
		if s[api.Embedded] == true {
			p.addResourceFields(s)
			for _, name := range []any{"kind", "apiVersion"} {
				if required := document.Get[[]any](s, "required"); !slices.Contains(required, name) {
					s["required"] = append(required, name)
				}
			}
		}
	})
	p.addResourceFields(root)
	showOpen(root, false)
	return v.identify(root, v.Name)
}

// below returns the schemas of a value's fields, items or entries.
func below(s object) (all []object) {
	for _, field := range document.Get[object](s, "properties") {
		all = append(all, document.Get[object](field))
	}
	all = append(all, document.Get[object](s, "items"), document.Get[object](s, "additionalProperties"))
	return slices.DeleteFunc(all, func(inner object) bool { return inner == nil })
}

// eachValue visits the schema of each value, inner ones first. It passes over allOf and the like, which only add limits.
func eachValue(s object, visit func(object)) {
	for _, inner := range below(s) {
		eachValue(inner, visit)
	}
	visit(s)
}

// dropUnset removes the keywords that say nothing, as the server does. OpenAPI allows no empty `required` or `enum`.
func dropUnset(s object) {
	for keyword, value := range s {
		list, isList := value.([]any)
		fields, isObject := value.(object)
		switch {
		case value == nil:
		case keyword == "default", keyword == "example", keyword == "additionalProperties", keyword == "items", keyword == "not":
			continue
		case value == false, value == "", isList && len(list) == 0, isObject && len(fields) == 0:
		default:
			continue
		}
		delete(s, keyword)
	}
}

// dropInvalid removes what a server lets pass, but OpenAPI doesn't.
func dropInvalid(s object) {
	for _, keyword := range []string{"enum", "required"} {
		seen := map[string]bool{}
		s[keyword] = slices.DeleteFunc(document.Get[[]any](s, keyword), func(value any) bool {
			isRepeated := seen[api.JSON(value)]
			seen[api.JSON(value)] = true
			return isRepeated
		})
	}
	if document.Get[string](s, "externalDocs", "url") == "" {
		delete(s, "externalDocs")
	}
	if step, _ := document.Get[json.Number](s, "multipleOf").Float64(); step <= 0 {
		delete(s, "multipleOf")
	}
}

// dropInvalidValues removes a default or example that its schema rejects, which would make the document invalid. The
// server checks no example, and no default within a map's entries.
func dropInvalidValues(s object) {
	for _, keyword := range []string{"default", "example"} {
		if s[keyword] == nil {
			continue
		}
		if accepts, isKnown := document.Accepts(s, document.Defaulted(s, s[keyword])); isKnown && !accepts {
			delete(s, keyword)
		}
	}
}

// spellOutIntOrString adds the anyOf that tools understand, since they know nothing of the extension.
func spellOutIntOrString(s object) {
	either, parts := []any{object{"type": "integer"}, object{"type": "string"}}, document.Get[[]any](s, "allOf")
	switch {
	case s[api.IntOrString] != true, reflect.DeepEqual(s["anyOf"], either), len(parts) > 0 && reflect.DeepEqual(parts[0], object{"anyOf": either}):
	case s["anyOf"] == nil:
		s["anyOf"] = either
	default:
		s["allOf"] = slices.Insert(parts, 0, any(object{"anyOf": either}))
	}
}

// addResourceFields gives a resource the three fields that it has, whatever its schema says. The server replaces the CRD's own.
func (p *publisher) addResourceFields(s object) {
	fields := document.Get[object](s, "properties")
	if fields == nil {
		fields = object{}
		s["properties"] = fields
	}
	for _, name := range []string{"apiVersion", "kind"} {
		if p.Paths {
			fields[name] = p.shared.field("TypeMeta", name)
		} else if fields[name] == nil {
			fields[name] = object{"type": "string"}
		}
	}
	switch own := document.Get[object](fields, "metadata"); {
	case p.Paths:
		fields["metadata"] = p.shared.field("PartialObjectMetadata", "metadata")
	case p.shared.has(meta + "ObjectMeta"):
		fields["metadata"] = p.shared.ref(meta + "ObjectMeta")
	case own == nil:
		fields["metadata"] = object{"type": "object", "additionalProperties": true}
	case own["additionalProperties"] == nil:
		own["additionalProperties"] = true
	}
}

// showOpen says which objects keep unknown fields in a way that generators understand. Otherwise they make types
// that refuse or drop those fields. The items of a list that keeps them do so too.
func showOpen(s object, isInOpenList bool) {
	isOpen := isInOpenList || s[api.KeepsUnknown] == true
	if isOpen && s["type"] == "object" && s["additionalProperties"] == nil {
		s["additionalProperties"] = true
	}
	for _, inner := range below(s) {
		showOpen(inner, isOpen && s["type"] == "array")
	}
}
