package jsonschema

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// addFields converts an object's fields and entries, and refuses others.
func (c *converter) addFields(out, s object, at place) {
	own, isResource := document.Get[object](s, "properties"), at.isRoot || s[api.Embedded] == true
	isLost := c.mayHaveLostType(s)
	required := map[string]bool{}
	for _, name := range names(s["required"]) {
		if field := document.Get[object](own, name); !at.isIgnored && !isLost && !c.hasDefault(field) && field["readOnly"] != true {
			required[name] = true
		}
	}
	inherited, isOpen := c.inheritedFields(s)
	fields := object{}
	for _, name := range inherited {
		fields[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if name == "metadata" && isResource && c.isCustom {
			continue
		}
		field := document.Get[object](own, name)
		converted := c.value(field, place{mayBeNull: !required[name], isIgnored: at.isIgnored})
		// A field without a type may be anything, but a null there is dropped, and so is missing.
		if fields[name] = converted; required[name] && c.isCustom && takesNull(field) && !isNullable(field) {
			converted["not"] = object{"type": "null"}
		}
	}
	if isResource {
		c.addResourceFields(fields, required, s, at)
	}
	if len(fields) > 0 {
		out["properties"] = fields
	}
	setRequired(out, required)

	// In a document from Go, an object without fields is one that decodes itself, such as RawExtension.
	isOpen = isOpen || isLost || at.isOpen || s[api.KeepsUnknown] == true || s["additionalProperties"] == true || len(fields) == 0 && (!c.isCustom || s["type"] != "object")
	if entries := document.Get[object](s, "additionalProperties"); entries != nil {
		out["additionalProperties"] = c.value(entries, place{mayBeNull: true, isIgnored: at.isIgnored})
	} else if !isOpen || s["additionalProperties"] == false {
		out["additionalProperties"] = false
	}
}

// addResourceFields adds what a resource has, whatever its schema says.
func (c *converter) addResourceFields(fields object, required map[string]bool, s object, at place) {
	for _, name := range []string{"apiVersion", "kind"} {
		field := document.Get[object](fields, name)
		if field == nil {
			field = object{"type": "string"}
		}
		if fields[name] = field; !at.isIgnored && field["default"] == nil {
			field["type"], field["minLength"], required[name] = "string", 1, true
		}
	}
	if !c.isCustom {
		return
	}
	// A CRD can only add limits to some fields of metadata.
	metadata, own := objectMeta(at), document.Get[object](s, "properties", "metadata", "properties")
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if field := document.Get[object](metadata, "properties", name); field != nil {
			also(field, c.value(document.Get[object](own, name), place{mayBeNull: true, isOpen: true, isIgnored: at.isIgnored}))
		}
	}
	if fields["metadata"] = metadata; at.isRoot {
		required["metadata"] = true
	}
}

// addCounts converts the limits on the number of fields, which defaults add to and nulls don't.
func (c *converter) addCounts(out, s object) {
	if least, err := document.Get[json.Number](s, "minProperties").Int64(); err == nil {
		for _, field := range document.Get[object](s, "properties") {
			if c.hasDefault(document.Get[object](field)) {
				least--
			}
		}
		out["minProperties"] = max(0, least)
	}
	if most := s["maxProperties"]; most != nil {
		hasNoNull := object{"additionalProperties": object{"not": object{"type": "null"}}}
		also(out, object{"if": hasNoNull, "then": object{"maxProperties": most}})
	}
}

func names(list any) (all []string) {
	for _, name := range document.Get[[]any](list) {
		all = append(all, document.Get[string](name))
	}
	return all
}

func setRequired(out object, required map[string]bool) {
	if len(required) > 0 {
		out["required"] = slices.Sorted(maps.Keys(required))
	}
}
