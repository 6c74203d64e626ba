package jsonschema

import (
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// addChoices converts allOf, anyOf, oneOf and not. structure is the schema of the value that they judge, which has its defaults.
//
// Like addLimits, it returns false if the result accepts more than the server does. Such a branch could make a oneOf or
// a not refuse what is valid, so those are then weakened.
func (c *converter) addChoices(out, s, structure object) (isExact bool) {
	isExact = true
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		var branches []any
		areExact := true
		for _, branch := range document.Get[[]any](s, keyword) {
			converted, ok := c.branch(document.Get[object](branch), structure)
			branches, areExact = append(branches, converted), areExact && ok
		}
		switch isExact = isExact && areExact; {
		case branches == nil:
		case len(typesOf(structure)) == 2 && api.JSON(branches) == `[{"type":"integer"},{"type":"string"}]`: // the type says that
		case keyword == "allOf":
			out[keyword] = append(document.Get[[]any](out, keyword), branches...)
		case keyword == "oneOf" && !areExact:
			also(out, object{"anyOf": branches})
		default:
			out[keyword] = branches
		}
	}
	if not := document.Get[object](s, "not"); not != nil {
		converted, ok := c.branch(not, structure)
		if isExact = isExact && ok; ok {
			out["not"] = converted
		}
	}
	return isExact
}

// branch converts a schema within allOf or the like.
func (c *converter) branch(s, structure object) (out object, isExact bool) {
	// Only a document can have a branch that brings fields of its own. The value's own schema then refuses unknown ones.
	if s["$ref"] != nil || !c.isCustom && (s["items"] != nil || s["additionalProperties"] != nil) || slices.ContainsFunc(slices.Collect(maps.Keys(document.Get[object](s, "properties"))), func(name string) bool {
		return !c.isCustom && document.Get[object](structure, "properties", name) == nil
	}) {
		return c.value(s, place{isOpen: true}), false
	}
	out = object{}
	if types := typesOf(s); len(types) == 1 {
		out["type"] = types[0]
	}
	isExact = c.addLimits(out, s)
	isExact = c.addChoices(out, s, structure) && isExact && s["minProperties"] == nil && s["maxProperties"] == nil && s["additionalProperties"] == nil
	if items := document.Get[object](s, "items"); items != nil {
		converted, _, ok := c.branchAt(items, document.Get[object](structure, "items"), true)
		out["items"], isExact = converted, isExact && ok
	}
	fields, required := object{}, map[string]bool{}
	for _, name := range names(s["required"]) {
		required[name] = true
	}
	own := document.Get[object](s, "properties")
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(names(s["required"]), maps.Keys(own))))) {
		field := document.Get[object](structure, "properties", name)
		isEntry := field == nil
		if isEntry {
			field = document.Get[object](structure, "additionalProperties")
		}
		converted, mayBeAbsent, ok := c.branchAt(document.Get[object](own, name), field, !required[name])
		if isEntry {
			mayBeAbsent = !required[name] // a map's default replaces only a null
		}
		if required[name], isExact = true, isExact && ok; mayBeAbsent {
			delete(required, name)
		}
		fields[name] = converted
	}
	if len(fields) > 0 {
		out["properties"] = fields
	}
	setRequired(out, required)
	return out, isExact
}

// branchAt converts what a branch says of a field or an item. One that is absent or null is judged as what the server makes of it.
func (c *converter) branchAt(s, structure object, isOptional bool) (out object, mayBeAbsent, isExact bool) {
	out, isExact = c.branch(s, structure)
	mayBeAbsent = isOptional
	if c.hasDefault(structure) {
		accepts, isKnown := document.Accepts(s, document.Defaulted(structure, structure["default"]))
		mayBeAbsent, isExact = accepts || !isKnown, isExact && isKnown
	}
	mayBeNull := mayBeAbsent
	if isNullable(structure) || structure == nil {
		mayBeNull = takesNull(s)
	}
	switch {
	case mayBeNull && out["type"] == nil:
		letNullPass(out)
	case mayBeNull:
		out = object{"if": object{"type": "null"}, "else": out}
	default:
		also(out, object{"not": object{"type": "null"}})
	}
	return out, mayBeAbsent, isExact
}
