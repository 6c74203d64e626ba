package jsonschema

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// addLimits converts the keywords that judge a value by itself. It returns false if the result accepts more than the server does.
func (c *converter) addLimits(out, s object) (isExact bool) {
	isExact = true
	for _, keyword := range []string{"minLength", "maxLength", "minItems", "maxItems"} {
		if s[keyword] != nil {
			out[keyword] = s[keyword]
		}
	}
	c.addBound(out, s, "minimum", "exclusiveMinimum", math.MinInt32)
	c.addBound(out, s, "maximum", "exclusiveMaximum", math.MaxInt32)
	// Validators that divide in floating point say that 0.3 is no multiple of 0.1.
	if step, err := document.Get[json.Number](s, "multipleOf").Float64(); err == nil && step >= 1 && step == math.Trunc(step) {
		out["multipleOf"] = s["multipleOf"]
	} else if err == nil {
		isExact = false
	}
	// The server doesn't refuse a repeated item in all of its own types' sets.
	if listType := s[api.ListType]; s["uniqueItems"] == true || c.isCustom && (listType == "set" || listType == "map") {
		out["uniqueItems"] = true
	}
	if values := distinct(document.Get[[]any](s, "enum")); slices.ContainsFunc(values, hasObject) {
		isExact = false // defaults may complete an object
	} else if values != nil {
		out["enum"] = values
	}
	if pattern := document.Get[string](s, "pattern"); pattern != "" {
		if converted, ok := portablePattern(pattern); ok {
			out["pattern"] = converted
		} else {
			isExact = false
		}
	}
	format := strings.ReplaceAll(document.Get[string](s, "format"), "-", "")
	// A Go type's format is checked only where decoding needs it.
	if pattern := formats[format]; pattern != "" && (c.isCustom || format == "datetime" || format == "byte") {
		if out["pattern"] == nil {
			out["pattern"] = pattern
		} else {
			also(out, object{"pattern": pattern})
		}
	}
	return isExact && format == ""
}

// addBound writes an exclusive bound as a number, as draft 7 has it. Go's int32 has a bound by itself, but not every server holds a CRD to that.
func (c *converter) addBound(out, s object, keyword, exclusive string, ofInt32 int) {
	switch {
	case s[keyword] != nil && s[exclusive] == true:
		out[exclusive] = s[keyword]
	case s[keyword] != nil:
		out[keyword] = s[keyword]
	case !c.isCustom && s["format"] == "int32" && s["type"] == "integer":
		out[keyword] = ofInt32
	}
}

func hasObject(value any) bool {
	return document.Get[object](value) != nil || slices.ContainsFunc(document.Get[[]any](value), hasObject)
}

// distinct returns an enum's values once each, as JSON Schema asks, and without null, which the server matches with none.
func distinct(values []any) (kept []any) {
	seen := map[string]bool{"null": true}
	for _, value := range values {
		if text := api.JSON(value); !seen[text] {
			seen[text], kept = true, append(kept, value)
		}
	}
	return kept
}

const (
	date  = `\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`
	octet = `0*(25[0-5]|2[0-4]\d|1?\d?\d)`
	uuid  = `^[0-9A-Fa-f]{8}(-?[0-9A-Fa-f]{4}){3}-?[0-9A-Fa-f]{12}$`
)

// formats has a pattern for each common format, which accepts at least what the server does. The keyword itself
// isn't used: validators refuse a format that they don't know, and give others, such as duration, another meaning.
var formats = map[string]string{
	"byte":     `^[A-Za-z0-9+/\r\n]*[=\r\n]*$`,
	"cidr":     `^[0-9A-Fa-f:.]+/\d+$`,
	"date":     "^" + date + "$",
	"datetime": "^" + date + `[Tt]([01]\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?([Zz]|[-+]\d\d:\d\d)$`,
	"duration": `^[-+]?0$|[\d.]\s*[A-Za-zµμ]`,
	"email":    `@`,
	"hostname": `^[^ _/:@]+$`,
	"ipv4":     `^([0-9A-Fa-f:]*:)?(` + octet + `\.){3}` + octet + `$`,
	"ipv6":     `^[0-9A-Fa-f]*:[0-9A-Fa-f:.]+$`,
	"mac":      `^[0-9A-Fa-f][-0-9A-Fa-f:.]{11,}$`,
	"uri":      `^([A-Za-z][-+.A-Za-z0-9]*:|/|\*$)`,
	"uuid":     uuid,
	"uuid3":    uuid,
	"uuid4":    uuid,
	"uuid5":    uuid,
}
