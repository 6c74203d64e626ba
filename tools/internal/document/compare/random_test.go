package compare

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

type dice struct{ *rand.Rand }

func (d dice) pick(values ...any) any { return values[d.IntN(len(values))] }

var fieldNames = []string{"a", "b"}

// change sets or removes one keyword, here or further down.
func (d dice) change(s document.Object, depth int) {
	if below, _ := d.pick(s["items"], s["additionalProperties"], document.Get[any](s, "properties", "a"), nil).(document.Object); below != nil {
		d.change(below, depth-1)
		return
	}
	small := d.IntN(4)
	choices := map[any]document.Object{
		"integer": {"minimum": small, "maximum": small, "exclusiveMinimum": true, "exclusiveMaximum": true, "multipleOf": 1 + small, "enum": []any{small, d.IntN(4)}},
		"string":  {"minLength": small, "maxLength": small, "pattern": d.pick("^a", "b"), "enum": []any{"a", d.pick("", "ab")}, "format": "date"},
		"array":   {"minItems": small, "maxItems": small, "uniqueItems": true},
		"object":  {"minProperties": small, "maxProperties": small, "required": []any{d.pick("a", "b")}, api.KeepsUnknown: true, "additionalProperties": false},
	}[s["type"]]
	choices["nullable"], choices["not"] = true, document.Object{"enum": []any{small}}
	keyword := slices.Sorted(maps.Keys(choices))[d.IntN(len(choices))]
	switch properties := document.Get[document.Object](s, "properties"); {
	case properties != nil && d.IntN(4) == 0:
		properties[fieldNames[d.IntN(2)]] = d.schema(depth - 1)
	case s[keyword] != nil && d.IntN(2) == 0:
		delete(s, keyword)
	default:
		s[keyword] = choices[keyword]
	}
}

func (d dice) schema(depth int) document.Object {
	s := document.Object{"type": d.pick("integer", "string")}
	if depth > 0 {
		s = d.pick(s, document.Object{"type": "array", "items": d.schema(depth - 1)}, document.Object{"type": "object", "additionalProperties": d.schema(depth - 1)},
			document.Object{"type": "object", "properties": document.Object{"a": d.schema(depth - 1)}}).(document.Object)
	}
	for range d.IntN(3) {
		d.change(s, 0)
	}
	return s
}

// value has a field that the schema doesn't name only where a server would store it.
func (d dice) value(s document.Object) any {
	switch {
	case d.IntN(12) == 0:
		return nil
	case s["type"] == "string":
		return d.pick("", "a", "ab", "ba", "abc", "2025-01-01")
	case s["type"] == "array":
		list := []any{}
		for range d.IntN(4) {
			list = append(list, d.value(document.Get[document.Object](s, "items")))
		}
		return list
	case s["type"] == "object":
		object := document.Object{}
		for _, name := range fieldNames {
			field := document.Get[document.Object](s, "properties", name)
			if values := document.Get[document.Object](s, "additionalProperties"); values != nil {
				field = values
			}
			if d.IntN(4) > 0 && (field != nil || s[api.KeepsUnknown] == true) {
				object[name] = d.value(field)
			}
		}
		return object
	}
	return int64(d.IntN(6) - 1)
}

// The judge is the validator of Kubernetes' API server.
func TestCompatibleChangesKeepObjectsValid(t *testing.T) {
	checked := 0
	for seed := range uint64(1500) {
		d := dice{rand.New(rand.NewPCG(seed, 0))}
		s := d.schema(2)
		var texts [2]string
		var schemas [2]spec.Schema
		var values []any
		for i := range texts {
			texts[i] = api.JSON(s)
			if err := json.Unmarshal([]byte(texts[i]), &schemas[i]); err != nil {
				t.Fatal(err)
			}
			for len(values) < 40 {
				values = append(values, d.value(s))
			}
			for range 1 + d.IntN(2) {
				d.change(s, 2)
			}
		}
		const head = "swagger: '2.0'\ndefinitions:\n  T: "
		if texts[0] == texts[1] || diff(t, head+texts[0], head+texts[1]).ExitCode() != 0 {
			continue
		}
		for _, value := range values {
			if validate.AgainstSchema(&schemas[0], value, strfmt.Default) == nil {
				checked++
				if err := validate.AgainstSchema(&schemas[1], value, strfmt.Default); err != nil {
					t.Fatalf("seed %d: compatible, but %s fails: %v\n%s\n%s", seed, api.JSON(value), err, texts[0], texts[1])
				}
			}
		}
	}
	if checked < 2000 {
		t.Errorf("only %d objects were checked", checked)
	}
}
