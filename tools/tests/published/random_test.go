package published

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

type object = document.Object

// A chooser makes CRDs without CEL, and objects that mostly fit them.
type chooser struct{ *rand.Rand }

func newChooser(seed int) chooser { return chooser{rand.New(rand.NewPCG(uint64(seed), 27))} }

func pick[T any](c chooser, choices ...T) T { return choices[c.IntN(len(choices))] }

// sometimes adds one of some sets of keywords, or none.
func (c chooser) sometimes(s object, choices ...object) {
	if c.IntN(2) == 0 {
		maps.Copy(s, document.Clone(pick(c, choices...)))
	}
}

func (c chooser) crd(kind, plural string) object {
	version := object{"name": "v1", "served": true, "storage": true, "schema": object{"openAPIV3Schema": object{
		"type": "object", "properties": object{"spec": c.object(2)},
	}}}
	c.sometimes(version, object{"subresources": object{"status": object{}}})
	return object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": plural + ".random.io"},
		"spec": object{"group": "random.io", "scope": pick(c, "Cluster", "Namespaced"), "names": object{"kind": kind, "plural": plural}, "versions": []any{version}},
	}
}

func (c chooser) schema(depth int) object {
	s := object{}
	switch c.IntN(6 + 4*min(depth, 1)) {
	case 0, 1:
		s["type"] = "string"
		c.sometimes(s, object{"minLength": 2}, object{"maxLength": 2}, object{"enum": []any{"a", "bb"}}, object{"pattern": `^a`}, object{"pattern": `(?i)^\pL\z`},
			object{"format": pick(c, "date", "date-time", "ipv4", "ipv6", "cidr", "duration", "uuid", "email", "uri", "ours")}, object{"not": object{"enum": []any{"bb"}}})
		c.sometimes(s, object{"default": "a"}, object{"default": ""})
	case 2:
		s["type"] = pick(c, "integer", "number")
		c.sometimes(s, object{"minimum": 1, "exclusiveMinimum": true}, object{"maximum": 2}, object{"multipleOf": 2}, object{"enum": []any{0, 2}}, object{"format": "int32"},
			object{"oneOf": []any{object{"minimum": 2}, object{"maximum": 2}}})
		c.sometimes(s, object{"default": 0}, object{"default": 2})
	case 3:
		s["type"] = "boolean"
		c.sometimes(s, object{"default": false})
	case 4:
		s[api.IntOrString] = true
		c.sometimes(s, object{"anyOf": []any{object{"type": "integer"}, object{"type": "string"}}}, object{"enum": []any{1, "a"}}, object{"pattern": "^a", "maximum": 2})
		c.sometimes(s, object{"default": 1}, object{"default": "a"})
	case 5:
		s[api.KeepsUnknown] = true
		c.sometimes(s, object{"type": "object"}, object{"type": "object", api.Embedded: true})
	case 6:
		s["type"], s["items"] = "array", c.schema(depth-1)
		c.sometimes(s, object{"minItems": 1}, object{"maxItems": 1}, object{api.KeepsUnknown: true}, object{"default": []any{}})
		if items := s["items"].(object); items["type"] == "string" && items["default"] == nil {
			c.sometimes(s, object{api.ListType: "set"})
		}
	case 7:
		s["type"], s["additionalProperties"] = "object", c.schema(depth-1)
		c.sometimes(s, object{"default": object{}}, object{"not": object{"required": []any{"key1"}}})
	default:
		s = c.object(depth - 1)
	}
	if c.IntN(5) == 0 {
		s["nullable"] = true
	}
	return s
}

func (c chooser) object(depth int) object {
	s := object{"type": "object", "properties": object{"a": c.schema(depth), "b": c.schema(depth), "c": c.schema(0)}}
	has := func(name string) object { return object{"required": []any{name}} }
	isA := object{"properties": object{"c": object{"enum": []any{"a", 2}}}}
	c.sometimes(s, has("a"), has("c"), object{api.KeepsUnknown: true}, object{api.Embedded: true})
	// With both a default and a choice, the server may take a CRD whose own default it then refuses.
	c.sometimes(s, object{"default": object{}}, object{"default": object{}}, object{"oneOf": []any{has("a"), has("b")}}, object{"anyOf": []any{has("a"), has("c")}}, object{"not": has("b")}, object{"not": isA},
		object{"oneOf": []any{isA, has("b")}}, object{"allOf": []any{isA}})
	return s
}

var texts = []any{"", "a", "a", "bb", "É", "aaaa", "2020-01-01", "2020-01-01T00:00:00Z", "10.0.0.1", "::1", "10.0.0.0/8", "1h", "a@b.c", "https://a.b/c", "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d"}

func (c chooser) value(s object) any {
	switch enum := document.Get[[]any](s, "enum"); {
	case c.IntN(12) == 0:
		return nil
	// The server takes a list for a string that has a format.
	case c.IntN(40) == 0 && s["format"] == nil, s["type"] == nil && s[api.IntOrString] == nil:
		return pick[any](c, 1.5, "a", true, []any{}, object{"other": 1})
	case enum != nil && c.IntN(5) > 0:
		return pick(c, enum...)
	case s["type"] == "object":
		return c.fields(s)
	case s["type"] == "array":
		list := []any{}
		for range c.IntN(3) {
			list = append(list, c.value(document.Get[object](s, "items")))
		}
		return list
	case s["type"] == "boolean":
		return c.IntN(2) == 0
	case s["type"] == "string", s["type"] == nil && c.IntN(2) == 0:
		return pick(c, texts...)
	}
	return pick(c, 0, 1, 2, 2, 4, 1<<40)
}

func (c chooser) fields(s object) object {
	value := object{}
	for _, name := range slices.Sorted(maps.Keys(document.Get[object](s, "properties"))) {
		if c.IntN(2) == 0 {
			value[name] = c.value(document.Get[object](s, "properties", name))
		}
	}
	for i := c.IntN(3); i > 0 && s["additionalProperties"] != nil; i-- {
		value[fmt.Sprint("key", i)] = c.value(document.Get[object](s, "additionalProperties"))
	}
	if c.IntN(20) == 0 {
		value["mistyped"] = 1
	}
	if s[api.Embedded] == true && c.IntN(8) > 0 {
		value["apiVersion"], value["kind"], value["metadata"] = "v1", "Pod", pick[any](c, nil, object{}, object{"name": "A"}, object{"name": "a"}, object{"names": "a"})
	}
	return value
}

func (c chooser) metadata() object {
	if c.IntN(5) > 0 {
		return object{"name": "a"}
	}
	labels := pick(c, object{"a": 1}, object{"a": "b c"}, object{"a b": ""}, object{"a.b/c": "D_e"}, object{"a": nil})
	return pick(c, object{"generateName": "a-"}, object{"name": "A"}, object{}, object{"name": "a", "lables": labels}, object{"name": "a", "labels": labels},
		object{"name": "a", "labels": labels}, object{"name": "a.b", "creationTimestamp": nil, "annotations": object{"a": "b c"}})
}
