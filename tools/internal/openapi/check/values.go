package check

import (
	"slices"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const useRawExtension = "use runtime.RawExtension for any object, or apiextensions' JSON for any value"

// warnOfValues compares what encoding/json writes for a field with what its schema admits.
func (c *checker) warnOfValues(f target.Field, schema *upstream.Schema, required bool) {
	c.warnOfNull(f, schema, required)
	if c.warnOfStringOption(f, schema) {
		return
	}
	for i, t := range f.Chain {
		switch {
		case t.Kind == types.Slice && !target.IsSimple(t) && isByte(t.Elem):
			c.warnOfField(f, "byte-slice", "spell it []byte, or use []int32 for a list of numbers", "encoding/json writes the %s of %s as base64, but the schema says a list of integers", target.ShortName(t), f)
			return
		case t.Kind == types.Interface && target.IsSimple(t):
			remedy := useRawExtension
			if i == 0 {
				remedy = "spell it any, which admits every value"
			}
			c.warnOfField(f, "interface-object", remedy, "the interface{} of %s can hold any value, but the schema admits only objects", f)
		case t.Kind == types.Builtin && narrowed[t.Name.Name] != "":
			c.warnOfField(f, "integer-width", "use int32 or int64", "the %s of %s is published as %s, which holds fewer values", t.Name.Name, f, narrowed[t.Name.Name])
		}
	}
}

// narrowed holds the format of each integer type that doesn't fit it.
var narrowed = map[string]string{"int": "int32", "uint": "int32", "uint64": "int64"}

// isAny reports whether a type has the schema that admits everything.
func isAny(t *types.Type) bool { return t.Kind == types.Interface && !target.IsSimple(t) }

func isByte(t *types.Type) bool {
	if t.Kind == types.Alias && target.Encoder(t) == "" {
		t = t.Underlying
	}
	return t.Kind == types.Builtin && (t.Name.Name == "uint8" || t.Name.Name == "byte")
}

// warnOfStringOption reports whether a field has the string option. Upstream obeys it only directly
// after the name, but there on any type. encoding/json obeys it anywhere, but only on scalars.
func (c *checker) warnOfStringOption(f target.Field, schema *upstream.Schema) bool {
	if _, options := f.JSONTag(); !slices.Contains(options, "string") {
		return false
	}
	t := target.Deref(f.Type)
	method := target.Encoder(t)
	isText := method == "MarshalText" || t.Kind == types.Struct && (target.IsSimple(t) || target.HasOwnSchema(t))
	if t.Kind == types.Alias {
		t = t.Underlying
	}
	switch quoted := t.Kind == types.Builtin && method == ""; {
	case quoted && (schema.Type != "string" || schema.Enum != nil || schema.Pattern != ""):
		c.warnOfField(f, "string-option", "put string directly after the name in its json tag, where upstream looks for it",
			"encoding/json writes %s in quotes, but the schema doesn't say so", f)
	case !quoted && !isText && f.Chain == nil && (method != "" || t.Kind != types.Slice || !isByte(t.Elem)):
		c.warnOfField(f, "string-option", "drop the string option", "the schema makes %s a string, but encoding/json ignores the option on its type", f)
	case !quoted:
		return false
	}
	return true
}

// writesNull reports whether encoding/json writes a type's zero value as null.
func writesNull(t *types.Type) bool {
	if t.Kind == types.Alias && target.Encoder(t) == "" {
		t = t.Underlying
	}
	return t.Kind == types.Pointer || t.Kind == types.Slice || t.Kind == types.Map || t.Kind == types.Interface
}

func (c *checker) warnOfNull(f target.Field, schema *upstream.Schema, required bool) {
	_, options := f.JSONTag()
	null := writesNull(f.Type) && !slices.Contains(options, "omitempty") && !slices.Contains(options, "omitzero")
	switch {
	case schema.Type == "" && !schema.IsRef: // it admits anything
	case tags.Has(f.Markers, "nullable"):
		c.warnOfField(f, "nullable-ignored", "remove it, and add omitempty so that nil is left out; if a CRD needs it, add +openapi:ignore=nullable-ignored",
			"+nullable on %s is ignored, so the schema refuses null", f)
	case null && !required:
		c.warnOfField(f, "null-optional", "add omitempty to its json tag", "%s is optional, but nil is written as null, which the schema refuses", f)
	case null:
		c.warnOfField(f, "null-value", "add omitempty to its json tag, or never leave it nil", "a nil %s is written as null, which the schema refuses", f)
	case c.isOn("null-value") && slices.ContainsFunc(f.Chain, func(t *types.Type) bool { return t.Elem != nil && writesNull(t.Elem) && !isAny(t.Elem) }):
		c.warnOfField(f, "null-value", "hold the elements by value, or never leave one nil", "a nil inside %s is written as null, which the schema refuses", f)
	}
}
