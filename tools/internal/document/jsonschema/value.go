package jsonschema

import (
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A converter writes one file.
type converter struct {
	isCustom bool
	references
}

// A place is what the surroundings say of a value.
type place struct {
	// mayBeNull is true if the server drops a null here, or puts a default in its place.
	mayBeNull bool
	// isOpen is true if unknown fields are allowed, though the schema doesn't say so.
	isOpen bool
	// isIgnored is true within a status that the server drops. Only names and types count there.
	isIgnored bool
	isRoot    bool
}

// value converts the schema of a value.
func (c *converter) value(s object, at place) object {
	if ref, rest := splitReference(s); ref != "" && at.isRoot {
		s = rest // a kind that is only another's name has that one's fields
		s["allOf"] = []any{object{"$ref": ref}}
	} else if ref != "" {
		return c.reference(ref, rest, at)
	}
	out := object{}
	for _, keyword := range []string{"title", "description"} {
		if text := document.Get[string](s, keyword); text != "" {
			out[keyword] = text
		}
	}
	if c.hasDefault(s) {
		out["default"] = s["default"]
	}
	if items := document.Get[object](s, "items"); items != nil {
		out["items"] = c.value(items, place{
			mayBeNull: !c.isCustom || c.hasDefault(items) || at.isIgnored,
			isOpen:    c.isCustom && (at.isOpen || s[api.KeepsUnknown] == true),
			isIgnored: at.isIgnored,
		})
	}
	c.addFields(out, s, at)
	if !at.isIgnored {
		c.addLimits(out, s)
		c.addCounts(out, s)
		c.addChoices(out, s, s)
	}
	at.mayBeNull = at.mayBeNull || c.mayHaveLostType(s)
	setType(out, s, at)
	return out
}

// mayHaveLostType is true where a server's 2.0 document may stand for something that is open or may be null. It leaves
// out the type of those, and their fields and defaults.
func (c *converter) mayHaveLostType(s object) bool {
	return c.isCustom && c.root["swagger"] != nil && s["type"] == nil
}

// hasDefault passes over the zero values that openapi-gen calls defaults: a required field that has one is still required.
func (c *converter) hasDefault(s object) bool {
	return s["default"] != nil && (c.isCustom || !slices.Contains([]string{`""`, "0", "false", "{}"}, api.JSON(s["default"])))
}

func isNullable(s object) bool { return s["nullable"] == true || s["x-nullable"] == true }

func typesOf(s object) []any {
	switch name := document.Get[string](s, "type"); {
	case s[api.IntOrString] == true, s["format"] == "int-or-string":
		return []any{"integer", "string"}
	case slices.Contains([]string{"array", "boolean", "integer", "number", "object", "string"}, name):
		return []any{name}
	}
	return nil
}

// takesNull says whether a null that the server keeps is valid. The server checks a null against the type and the enum only.
func takesNull(s object) bool { return s["enum"] == nil && (typesOf(s) == nil || isNullable(s)) }

// setType comes last, since it also lets a null pass the other keywords.
func setType(out, s object, at place) {
	types := typesOf(s)
	if at.mayBeNull && !isNullable(s) || at.isIgnored || takesNull(s) {
		if types != nil {
			types = append(types, "null")
		}
		letNullPass(out)
	}
	if len(types) == 1 {
		out["type"] = types[0]
	} else if types != nil {
		out["type"] = types
	}
}

// letNullPass changes the keywords other than type that apply to a null.
func letNullPass(out object) {
	if out["enum"] != nil {
		out["enum"] = append(document.Get[[]any](out, "enum"), nil)
	}
	choices := object{}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf", "not"} {
		if out[keyword] != nil {
			choices[keyword] = out[keyword]
			delete(out, keyword)
		}
	}
	if len(choices) > 0 {
		out["if"], out["else"] = object{"type": "null"}, choices
	}
}

// also adds a schema that must hold too.
func also(out, schema object) { out["allOf"] = append(document.Get[[]any](out, "allOf"), schema) }
