package document

import (
	"encoding/json"
	"maps"
	"reflect"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// Accepts asks the API server's validator about a value. That can't follow references, so isKnown is false if the schema has one.
func Accepts(s Object, value any) (accepts, isKnown bool) {
	isKnown = true
	Walk(s, "", func(inner Object, _ string) { isKnown = isKnown && inner["$ref"] == nil })
	var typed struct {
		Schema spec.Schema
		Value  any
	}
	data, err := json.Marshal(Object{"Schema": s, "Value": value})
	if !isKnown || err != nil || json.Unmarshal(data, &typed) != nil {
		return false, false
	}
	return validate.AgainstSchema(&typed.Schema, typed.Value, strfmt.Default) == nil, true
}

// Defaulted returns a value with the defaults of a CRD's schema filled in.
func Defaulted(s Object, value any) any {
	if value == nil && s["nullable"] != true {
		value = s["default"]
	}
	switch v := value.(type) {
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i] = Defaulted(Get[Object](s, "items"), v[i])
		}
		return list
	case Object:
		object := Object{}
		for name, field := range Get[Object](s, "properties") {
			if own := Get[any](field, "default"); own != nil {
				object[name] = own
			}
		}
		maps.Copy(object, v)
		for name, field := range object {
			schema := Get[Object](s, "properties", name)
			if schema == nil {
				schema = Get[Object](s, "additionalProperties")
			}
			object[name] = Defaulted(schema, field)
		}
		return object
	}
	return value
}

// dropInvalidZero removes a default that its own schema rejects, as validators would. Upstream
// gives each field that is never omitted its Go zero value, even {} for a struct with required fields.
func dropInvalidZero(s, root Object) {
	if d := s["default"]; d != "" && d != json.Number("0") && !reflect.DeepEqual(d, Object{}) {
		return
	}
	own := maps.Clone(s)
	if ref, ok := s["$ref"].(string); ok {
		target, _ := Lookup(root, ref)
		maps.Copy(own, Get[Object](target))
	}
	// A zero value has no parts.
	for _, key := range []string{"$ref", "properties", "additionalProperties", "items", "allOf"} {
		delete(own, key)
	}
	if accepts, _ := Accepts(own, s["default"]); !accepts {
		delete(s, "default")
	}
}
