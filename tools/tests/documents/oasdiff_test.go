package documents

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/oasdiff/oasdiff/checker"
	"github.com/oasdiff/oasdiff/diff"
	"github.com/oasdiff/oasdiff/load"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

type object = document.Object

// A generated document comes with the changes that can be made to it.
type generated struct {
	dice
	changes []func()
}

// options gives each key of an object one of some values, where nil is none. Choosing again is a change.
func (g *generated) options(o object, choices map[string][]any) object {
	for _, key := range slices.Sorted(maps.Keys(choices)) {
		choose := func() {
			if o[key] = pick(g.dice, choices[key]...); o[key] == nil {
				delete(o, key)
			}
		}
		choose()
		g.changes = append(g.changes, choose)
	}
	return o
}

func ref(name string) object { return object{"$ref": "#/components/schemas/" + name} }

func (g *generated) schema(depth int) object {
	rarely := func(values ...any) []any { return append([]any{nil, nil}, values...) }
	switch kind := pick(g.dice, []string{"string", "integer", "array", "object", "object"}[:2+min(3, 3*depth)]...); kind {
	case "string":
		return g.options(object{"type": kind}, map[string][]any{"maxLength": rarely(5, 9), "minLength": rarely(1, 2), "pattern": rarely("^a", "b"), "nullable": rarely(true),
			"enum": rarely([]any{"ab"}, []any{"ab", "abc"}), "format": rarely("date"), "default": rarely("ab")})
	case "integer":
		return g.options(object{}, map[string][]any{"type": {kind, kind, "number"}, "maximum": rarely(5, 9), "minimum": rarely(1, 2), "multipleOf": rarely(2, 4)})
	case "array":
		return g.options(object{"type": kind, "items": g.schema(depth - 1)}, map[string][]any{"maxItems": rarely(5, 9), "minItems": rarely(1, 2), "uniqueItems": rarely(true)})
	}
	alternatives := []any{object{"required": []any{"a"}}, object{"required": []any{"b"}}}
	properties := object{"a": g.options(g.schema(depth-1), map[string][]any{"readOnly": rarely(nil, true)}), "b": g.schema(0)}
	return g.options(object{"type": "object", "properties": g.options(properties, map[string][]any{"c": {nil, object{"type": "boolean"}}})}, map[string][]any{
		"required": rarely([]any{"a"}, []any{"a", "b"}), "maxProperties": rarely(2, 3), pick(g.dice, "oneOf", "anyOf"): rarely(nil, alternatives, alternatives[:1]),
	})
}

func (g *generated) content() object {
	media := object{"schema": pick(g.dice, g.schema, func(int) object { return ref(pick(g.dice, "A", "B")) })(1)}
	return g.options(object{"application/json": media}, map[string][]any{"application/xml": {nil, media}})
}

func (g *generated) parameter(name, in string) object {
	return g.options(object{"name": name, "in": in, "schema": g.schema(0)}, map[string][]any{"required": {nil, true}})
}

func (g *generated) operation() object {
	id := object{"name": "id", "in": "path", "required": true, "schema": g.schema(0)}
	query, header := g.parameter("q", "query"), g.parameter("X-Key", "header")
	success := g.options(object{"description": "OK", "content": g.content()}, map[string][]any{
		"headers": {nil, object{"ETag": g.options(object{"schema": g.schema(0)}, map[string][]any{"required": {nil, true}})}},
	})
	responses := g.options(object{"200": success}, map[string][]any{"201": {nil, object{"description": "Made"}}, "404": {nil, object{"description": "Gone"}}})
	key, scoped := object{"key": []any{}}, object{"oauth": []any{"read"}}
	return g.options(object{"responses": responses}, map[string][]any{
		"parameters":  {[]any{id, query}, []any{id, query, header}, []any{id, header}},
		"requestBody": {nil, g.options(object{"content": g.content()}, map[string][]any{"required": {nil, true}})},
		"security":    {nil, []any{}, []any{key}, []any{key, scoped}, []any{object{"oauth": []any{"read", "write"}}}},
		"operationId": {nil, fmt.Sprint("do", len(g.changes))},
	})
}

func (g *generated) document() object {
	flows := object{"implicit": object{"authorizationUrl": "https://example.com", "scopes": object{"read": "", "write": ""}}}
	return g.options(object{
		"openapi": "3.0.3", "info": object{"title": "Shop", "version": "1"},
		"paths": object{"/a/{id}": g.options(object{"put": g.operation()}, map[string][]any{"post": {nil, g.operation()}})},
		"components": object{"schemas": object{"A": g.schema(2), "B": g.schema(1)}, "securitySchemes": object{
			"key": g.options(object{"type": "apiKey", "in": "header"}, map[string][]any{"name": {"k", "j"}}), "oauth": object{"type": "oauth2", "flows": flows},
		}},
	}, map[string][]any{"security": {nil, []any{object{"key": []any{}}}}})
}

// oasdiff returns the IDs of its errors.
func oasdiff(t *testing.T, texts [2]string) (errors []string) {
	var specs [2]*load.SpecInfo
	for i, text := range texts {
		spec, err := openapi3.NewLoader().LoadFromData([]byte(text))
		h.Check(t, err)
		specs[i] = &load.SpecInfo{Spec: spec, Source: load.NewSource("api.json")}
	}
	difference, sources, err := diff.GetWithOperationsSourcesMap(diff.NewConfig(), specs[0], specs[1])
	h.Check(t, err)
	for _, change := range checker.CheckBackwardCompatibilityUntilLevel(oasdiffChecks, difference, sources, checker.ERR) {
		errors = append(errors, change.GetId())
	}
	return errors
}

var oasdiffChecks = checker.NewConfig(checker.GetAllChecks())

// Each pair differs in one thing, so a break of ours is about oasdiff's error.
func TestWeMissNoErrorOfOasdiff(t *testing.T) {
	dir, both, ids, onlyOurs := t.TempDir(), 0, map[string]bool{}, map[string]int{}
	seeds := h.Seeds(600, 5000)
	for seed := range seeds {
		g := &generated{dice: roll(seed)}
		root := g.document()
		texts := [2]string{api.JSON(root), api.JSON(root)}
		for texts[0] == texts[1] {
			pick(g.dice, g.changes...)()
			texts[1] = api.JSON(root)
		}
		h.Write(t, dir+"/old.json", texts[0])
		h.Write(t, dir+"/new.json", texts[1])
		report, err := compare.Files([]string{dir + "/old.json"}, []string{dir + "/new.json"})
		h.Check(t, err)
		theirs, ours := oasdiff(t, texts), report.At(compare.Breaking)
		switch {
		case theirs != nil && len(ours) == 0:
			t.Errorf("seed %d: oasdiff finds %s, and we say:\n%s", seed, theirs, report.Render(compare.Options{}))
		case theirs != nil:
			both, ids[theirs[0]] = both+1, true
		case len(ours) > 0:
			onlyOurs[ours[0].What]++
		}
	}
	if t.Logf("of %d pairs, both refuse %d, with %d of oasdiff's checks; only we refuse: %v", seeds, both, len(ids), onlyOurs); both < seeds/5 || len(ids) < 30 {
		t.Error("that is too few")
	}
}
