package judge

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// checkDefault refuses a default that its schema rejects, and warns of a default that takes the place of a Go zero value.
func (c *crd) checkDefault(n node) {
	value := n.Object["default"]
	if value == nil {
		return
	}
	text, _ := json.Marshal(value) // it was read from YAML that JSON can hold
	if why := c.rejects(n, value, ""); why != "" && n.hasCheckedDefault() {
		c.refuse(n.at("default"), "correct the default, or the markers that it breaks; the defaults of the fields inside don't count", "correct the default, or the schema", "has the default %s, which %s", text, why)
		return
	}
	zero, isScalar := map[string]any{"boolean": false, "integer": json.Number("0"), "number": json.Number("0"), "string": ""}[n.text("type")]
	if !isScalar || value == zero || n.keys[0] != "properties" || n.Object[rules] != nil || c.rejects(n, zero, "") != "" {
		return
	}
	if t := c.trail(c.spotAt(n.at())); t != nil && t.IsWhole && t.Field().OmitsZero {
		p := problem{code: "default-replaces-zero", at: n.at("default"), isOwn: true, inGo: "make it a pointer"}
		if zero == "" {
			p.code = "default-replaces-empty"
		}
		zeroText, _ := json.Marshal(zero)
		p.says = fmt.Sprintf("is left out when it is %s, so an update from Go turns %s into its default, %s", zeroText, zeroText, text)
		c.warn(p)
	}
}

// hasCheckedDefault is false inside a map's values, where the server checks none, and inside metadata, which has other rules.
func (n node) hasCheckedDefault() bool {
	if n.isRoot() {
		return true
	}
	return n.keys[0] != "additionalProperties" && !n.parent.isImplied(n.keys[len(n.keys)-1]) && n.parent.hasCheckedDefault()
}

// rejects says why a schema doesn't take a value, or returns "". path is the value's place within the default.
func (c *crd) rejects(n node, value any, path string) string {
	if why := c.rejectsItself(n, value); why != "" {
		return strings.TrimSpace("is wrong"+strings.TrimSuffix(" at "+path, " at ")) + " (" + why + ")"
	}
	for i, item := range document.Get[[]any](value) {
		if why := c.rejects(n.child("items"), item, fmt.Sprintf("%s[%d]", path, i)); why != "" {
			return why
		}
	}
	object := document.Get[document.Object](value)
	for _, name := range slices.Sorted(maps.Keys(object)) {
		field := n.property(name)
		if field.Object == nil {
			field = n.child("additionalProperties")
		}
		if n.Object == nil || n.isImplied(name) || field.Object == nil && n.takesAnyKey() {
			continue
		} else if field.Object == nil {
			return "has the unknown field " + strings.TrimPrefix(path+"."+name, ".")
		} else if why := c.rejects(field, object[name], strings.TrimPrefix(path+"."+name, ".")); why != "" {
			return why
		}
	}
	return ""
}

var (
	// checked holds the keywords that need no other schema.
	checked = []string{"type", "nullable", "enum", "pattern", "required", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
		"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "allOf", "anyOf", "oneOf", "not"}
	// formats holds string formats that every server checks in the same way. A server ignores a format that it doesn't know.
	formats = []string{"byte", "date", "date-time", "duration", "email", "uuid"}
)

// rejectsItself validates a value, but not its items or fields, with the library that the server uses.
func (c *crd) rejectsItself(n node, value any) string {
	own := document.Object{}
	for _, key := range checked {
		if n.Object[key] != nil {
			own[key] = n.Object[key]
		}
	}
	if n.has(intOrString) {
		own["type"] = []string{"integer", "string"}
	} else if n.text("type") == "string" && slices.Contains(formats, n.text("format")) {
		own["format"] = n.text("format")
	}
	pair, _ := json.Marshal([]any{own, value}) // both were read from YAML that JSON can hold
	why, isKnown := c.valid[string(pair)]
	if !isKnown {
		var schema spec.Schema
		if parts := []any{&schema, new(any)}; json.Unmarshal(pair, &parts) == nil && !strings.Contains(string(pair), `"$ref":`) {
			if errs := validate.NewSchemaValidator(&schema, nil, "", strfmt.Default).Validate(asDecoded(value)).Errors; len(errs) > 0 {
				why = strings.TrimLeft(strings.Replace(errs[0].Error(), " in body ", " ", 1), ". ")
			}
		}
		c.valid[string(pair)] = why
	}
	return why
}

// asDecoded returns a value with the numbers that the server would have.
func asDecoded(value any) any {
	switch v := value.(type) {
	case json.Number:
		if whole, err := v.Int64(); err == nil {
			return whole
		}
		number, _ := v.Float64() // one that is too large is infinite
		return number
	case []any:
		items := make([]any, len(v))
		for i := range v {
			items[i] = asDecoded(v[i])
		}
		return items
	case document.Object:
		fields := document.Object{}
		for name := range v {
			fields[name] = asDecoded(v[name])
		}
		return fields
	}
	return value
}
