package judge

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const freeForm = "+kubebuilder:validation:Schemaless and +kubebuilder:pruning:PreserveUnknownFields"

// checkStructure refuses a schema from which the server can't tell each value's type.
func (c *crd) checkStructure(n node) {
	switch typ := n.text("type"); {
	case n.Object["$ref"] != nil || n.Object["type"] == nil && !n.has(intOrString) && !n.has(keepsUnknown):
		c.refuseUntyped(n)
	case typ != "" && !slices.Contains([]string{"array", "boolean", "integer", "number", "object", "string"}, typ):
		c.refuse(n.at("type"), "write array, boolean, integer, number, object or string", "", "has the type %q", typ)
	case typ == "array" && n.Object["items"] == nil:
		c.refuse(n.at("type"), "use a slice, and no Type marker", "add items", "is a list whose items have no schema")
	case n.has(embedded) && (typ != "object" || !n.has(keepsUnknown) && n.propertyNames() == nil):
		c.refuse(n.at(embedded), "use runtime.RawExtension, with +kubebuilder:pruning:PreserveUnknownFields", "give it type: object and "+keepsUnknown+": true", "is an embedded resource without fields")
	case n.propertyNames() != nil && n.Object["additionalProperties"] != nil && !n.has("additionalProperties"):
		c.refuse(n.at(), "inline no map in a struct; give the map a JSON name", "keep one of properties and additionalProperties", "is both a struct and a map")
	}
	if n.has("uniqueItems") {
		c.refuse(n.at("uniqueItems"), "write +listType=set instead", "write "+listType+": set instead", "has uniqueItems")
	}
	if _, err := regexp.Compile(n.text("pattern")); err != nil {
		c.refuse(n.at("pattern"), "write it in Go's syntax, which has no look-around and no back reference", "", "has a pattern that doesn't compile (%s)", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	if !n.isIntOrString() {
		c.checkAlternatives(n)
	}
}

func (c *crd) refuseUntyped(n node) {
	const inYAML = "give it a type, or " + keepsUnknown + ": true"
	if t := c.trail(c.spotAt(n.at())); t != nil && t.IsRecursive() {
		c.refuse(n.at(), "a schema can't be recursive: give the field "+freeForm+", or flatten the type", inYAML, "is recursive, since it holds a %s within one", t.Type().Name)
		return
	}
	c.refuse(n.at(), "for any JSON, use apiextensionsv1.JSON, or give the field "+freeForm, inYAML, "has a schema without a type, which is not structural")
}

// isIntOrString reports whether a schema has the one anyOf that may name types, by itself or first in an allOf.
func (n node) isIntOrString() bool {
	want := []any{map[string]any{"type": "integer"}, map[string]any{"type": "string"}}
	parts := n.list("allOf")
	return reflect.DeepEqual(n.Object["anyOf"], want) || parts != nil && reflect.DeepEqual(parts[0].Object["anyOf"], want)
}

// checkAlternatives refuses what only the schema itself may say. controller-gen writes an allOf where a field and its type disagree.
func (c *crd) checkAlternatives(n node) {
	for _, part := range slices.Concat(n.list("allOf"), n.list("anyOf"), n.list("oneOf"), []node{n.child("not")}) {
		for _, key := range []string{"type", "default", "description", listType, mapType} {
			if value := part.Object[key]; value != nil && value != "" {
				c.refuse(n.at(key), "the field and its type both set that; keep one of the two markers", "move it out of the "+part.keys[0],
					"has %s inside %s, which is not structural", key, part.keys[0])
				return
			}
		}
	}
}

// checkList refuses lists that server-side apply couldn't merge.
func (c *crd) checkList(n node) {
	kind, keys, items := n.text(listType), n.texts(listKeys), n.child("items")
	switch {
	case n.text(mapType) != "" && n.text("type") != "object":
		c.refuse(n.at(mapType), "remove the marker", "remove it", "has a map type, and is no map or struct")
	case kind == "" && keys == nil:
	case n.text("type") != "array":
		c.refuse(n.at(listType), "remove the marker", "remove it", "has a list type, and is no list")
	case kind != "map" && keys != nil:
		c.refuse(n.at(listKeys), "add +listType=map", "add "+listType+": map", "has list keys, and its list type is not map")
	case kind == "set" && items.text("type") == "object" && items.text(mapType) != "atomic":
		c.refuse(n.at(listType), "use +listType=map with a +listMapKey, or put +structType=atomic above the items' type", "give the items "+mapType+": atomic", "is a set of objects that aren't atomic")
	case kind == "set" || kind == "atomic":
	case kind != "map":
		c.refuse(n.at(listType), "write atomic, set or map", "", "has the list type %q", kind)
	case items.text("type") != "object" && items.text("type") != "":
		c.refuse(n.at(listType), "write +listType=set", "make it a set", "has the list type map, and its items are no objects")
	case keys == nil:
		c.refuse(n.at(listType), "add +listMapKey=<the JSON name of a field>", "add "+listKeys, "has the list type map, and no key")
	case items.text("type") != "":
		for i, key := range keys {
			c.checkKey(items, key, n.list(listKeys)[i].at())
		}
	}
}

func (c *crd) checkKey(items node, key string, at []string) {
	switch field := items.property(key); {
	case field.Object == nil:
		c.refuse(at, "write the JSON name of one of the items' fields: "+strings.Join(items.propertyNames(), ", "), "", "has the list key %s, which its items lack", key)
	case field.text("type") == "array" || field.text("type") == "object":
		c.refuse(at, "choose a string, a number or a boolean", "", "has the list key %s, which is no scalar", key)
	case field.has("nullable"):
		c.refuse(at, "take +nullable off that field", "take nullable off that field", "has the list key %s, which is nullable", key)
	case field.Object["default"] == nil && !slices.Contains(items.texts("required"), key):
		c.refuse(at, "give that field +required in place of any +optional, or a +kubebuilder:default", "add it to the items' required, or give it a default", "has the list key %s, which is neither required nor defaulted", key)
	}
}
