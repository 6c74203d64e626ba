package check

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// warnOfDefault finds a default that the field's own schema rejects.
func (c *checker) warnOfDefault(f target.Field, schema *upstream.Schema) {
	if schema.Default == nil {
		return
	}
	code, remedy := "default-invalid", "correct its +default"
	// Upstream gives a field that is never omitted its zero value as a default.
	if !tags.Has(f.Markers, "default") && !tags.Has(upstream.Markers(target.Deref(f.Type).CommentLines), "default") {
		code, remedy = "zero-default", "add omitempty to its json tag, and +required if it must be set"
		if schema.IsRef {
			code, remedy = "struct-default", "make it a pointer with omitempty, and add +required if it must be set"
		}
	}
	if !c.isOn(code) {
		return
	}
	value := schema.Default
	if name, isConstant := value.(types.Name); isConstant {
		var known bool
		if value, known = c.Universe.StringConstant(name); !known {
			return
		}
	}
	if problem := c.rejects(schema, f.To, value); problem != "" {
		text, _ := json.Marshal(value) // it came from JSON
		c.warnOfField(f, code, remedy, "the default of %s, %.80s, %s", f, text, problem)
	}
}

// rejects says why a schema refuses a JSON value, or returns "". to is the struct behind its reference.
// It doesn't use kube-openapi's validator, which would add modules to every user's build.
func (c *checker) rejects(s *upstream.Schema, to *types.Type, value any) string {
	if s.IsRef {
		if problem := outOfBounds(s, value); problem != "" {
			return problem
		}
		return c.structRejects(to, value)
	}
	var elements []any
	is := "null"
	switch v := value.(type) {
	case string:
		is = "string"
	case bool:
		is = "boolean"
	case float64:
		if is = "number"; s.Type == "integer" && v == math.Trunc(v) {
			is = "integer"
		}
	case []any:
		is, elements = "array", v
	case map[string]any:
		is = "object"
		for _, key := range slices.Sorted(maps.Keys(v)) {
			elements = append(elements, v[key])
		}
	}
	switch {
	case s.Type == "":
		return ""
	case is != s.Type:
		return "is not of type " + s.Type
	case s.Enum != nil && !slices.Contains(s.Enum, value):
		return "is not one of its enum's values"
	}
	for _, element := range elements {
		if s.Elem != nil {
			if problem := c.rejects(s.Elem, to, element); problem != "" {
				return "has an element that " + problem
			}
		}
	}
	return outOfBounds(s, value)
}

func (c *checker) structRejects(t *types.Type, value any) string {
	d := c.Describe(t)
	object, isObject := value.(map[string]any)
	switch {
	case d == nil || target.Encoder(t) != "":
		return ""
	case !isObject:
		return "is not of type object"
	}
	for _, name := range d.Required {
		if _, has := object[name]; !has {
			return fmt.Sprintf("lacks the required %q", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if f, ok := d.Property(name); ok && d.Properties[name] != nil {
			if problem := c.rejects(d.Properties[name], f.To, object[name]); problem != "" {
				return fmt.Sprintf("has a %q that %s", name, problem)
			}
		}
	}
	return outOfBounds(d.Schema, value)
}

func outOfBounds(s *upstream.Schema, value any) string {
	var size float64
	var low, high string
	switch v := value.(type) {
	case float64:
		size, low, high = v, "Minimum", "Maximum"
		if step := s.Bounds["MultipleOf"]; step != 0 && math.Abs(math.Remainder(v, step)) > step*1e-9 {
			return fmt.Sprint("is not a multiple of ", step)
		}
	case string:
		size, low, high = float64(utf8.RuneCountInString(v)), "MinLength", "MaxLength"
		if matches, err := regexp.MatchString(s.Pattern, v); err == nil && !matches {
			return "doesn't match its pattern"
		}
	case []any:
		size, low, high = float64(len(v)), "MinItems", "MaxItems"
	case map[string]any:
		size, low, high = float64(len(v)), "MinProperties", "MaxProperties"
	}
	for name, sign := range map[string]float64{low: -1, high: 1} {
		if bound, has := s.Bounds[name]; has && (sign*size > sign*bound || size == bound && s.Bounds["Exclusive"+name] == 1) {
			return fmt.Sprintf("breaks its %s of %v", strings.ToLower(name[:1])+name[1:], bound)
		}
	}
	return ""
}
