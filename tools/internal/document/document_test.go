package document

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func readBase(t *testing.T, name, text string) (*Base, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return ReadBase(name)
}

// decode reads JSON in which @key@ is a reference as tools/dump writes it.
func decode(t *testing.T, text string) Object {
	t.Helper()
	o, err := Decode([]byte(regexp.MustCompile(`@[^@]+@`).ReplaceAllStringFunc(text, func(key string) string {
		return `"$ref": "#/go/` + hex.EncodeToString([]byte(strings.Trim(key, "@"))) + `"`
	})))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func build(t *testing.T, o Options, base string, dumps ...string) (Object, error) {
	t.Helper()
	b, err := readBase(t, "base.yaml", base)
	if err != nil {
		return nil, err
	}
	var libraries []Library
	for i, dump := range dumps {
		libraries = append(libraries, Library{Name: fmt.Sprint("//lib", i), Schemas: decode(t, dump)})
	}
	return FromDefinitions(libraries, b, o)
}

var (
	v2 = Options{OpenAPI: "2.0"}
	v3 = Options{OpenAPI: "3.0"}
)

func TestDefinitions(t *testing.T) {
	const versioned = `{
		"x.io/a.A": {"properties": {"default": {@x.io/a.Either@, "description": "d", "x-kubernetes-map-type": "atomic"}}},
		"x.io/a.Either": {"oneOf": [{"type": "string"}], "x-kubernetes-v2-schema": {"type": "string"}}}`
	const conditions = `{"x.io/orders/v1.Condition": {"items": {@io.k8s.meta.v1.Condition@}}, "x.io/orders/v1.Order": {"items": {@x.io/orders/v1.Order@}}}`
	for name, c := range map[string]struct {
		options Options
		dumps   []string
		want    string
	}{
		"2.0": {v2, []string{versioned}, `{
			"io.x.a.A": {"properties": {"default": {"$ref": "#/definitions/io.x.a.Either", "description": "d", "x-kubernetes-map-type": "atomic"}}},
			"io.x.a.Either": {"type": "string"}}`},
		"3.0, twice": {v3, []string{versioned, versioned}, `{
			"io.x.a.A": {"properties": {"default": {"allOf": [{"$ref": "#/components/schemas/io.x.a.Either"}], "description": "d", "x-kubernetes-map-type": "atomic"}}},
			"io.x.a.Either": {"oneOf": [{"type": "string"}]}}`},
		"short names collide with a dangling one": {Options{OpenAPI: "2.0", ShortNames: true, AllowDangling: true}, []string{conditions}, `{
			"orders.v1.Condition": {"items": {"$ref": "#/definitions/meta.v1.Condition"}}, "Order": {"items": {"$ref": "#/definitions/Order"}}}`},
		"renames apply in order": {Options{OpenAPI: "2.0", AllowDangling: true, Rename: [][2]string{{"x.io/", ""}, {"orders/", "o/"}}}, []string{conditions}, `{
			"o/v1.Condition": {"items": {"$ref": "#/definitions/io.k8s.meta.v1.Condition"}}, "o/v1.Order": {"items": {"$ref": "#/definitions/o~1v1.Order"}}}`},
		"a Go path finds the model name that spells it": {v2, []string{`{"A": {@k8s.io/api/v1.Pod@}}`, `{"io.k8s.api.v1.Pod": {}}`},
			`{"A": {"$ref": "#/definitions/io.k8s.api.v1.Pod"}, "io.k8s.api.v1.Pod": {}}`},
		"invalid zero defaults go": {v2, []string{`{"Loose": {"type": "object"}, "Strict": {"type": "object", "required": ["a"]}, "A": {"properties": {
			"loose": {@Loose@, "default": {}}, "strict": {@Strict@, "default": {}},
			"text": {"type": "string", "default": ""}, "enum": {"type": "string", "enum": ["a"], "default": ""},
			"count": {"type": "integer", "default": 0}, "positive": {"type": "integer", "minimum": 1, "default": 0}}}}`},
			`{"Loose": {"type": "object"}, "Strict": {"type": "object", "required": ["a"]}, "A": {"properties": {
			"loose": {"$ref": "#/definitions/Loose", "default": {}}, "strict": {"$ref": "#/definitions/Strict"},
			"text": {"type": "string", "default": ""}, "enum": {"type": "string", "enum": ["a"]},
			"count": {"type": "integer", "default": 0}, "positive": {"type": "integer", "minimum": 1}}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			root, err := build(t, c.options, "{}", c.dumps...)
			if got, _ := Lookup(root, "#"+c.options.schemas()); err != nil || !reflect.DeepEqual(got, decode(t, c.want)) {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	laughs := "x-0: &a0 [a, a]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("x-%d: &a%d [*a%d, *a%d]\n", i+1, i+1, i, i)
	}
	const one = `{"x.io/a.A": {}}`
	for want, c := range map[string]struct {
		options Options
		base    string
		dumps   []string
	}{
		"//lib0 and //lib1 have different schemas for x.io/a.A": {v2, "{}", []string{one, `{"x.io/a.A": {"type": "string"}}`}},
		`x.io/a.A and x.io/b.A would both be named "A"`:         {Options{OpenAPI: "2.0", AllowDangling: true, Rename: [][2]string{{"x.io/a.", ""}, {"x.io/b.", ""}}}, "{}", []string{`{"x.io/a.A": {@x.io/b.A@}}`}},
		`io.x.a.A and x.io/a.A would both be named`:             {v2, "{}", []string{one, `{"io.x.a.A": {}}`}},
		"which OpenAPI 3.0 doesn't allow":                       {Options{OpenAPI: "3.0", Rename: [][2]string{{"x.io", "x"}}}, "{}", []string{one}},
		"/definitions/A/properties/b refers to x.io/b.B, which": {v2, "{}", []string{`{"A": {"properties": {"b": {@x.io/b.B@}}}}`}},
		"base.yaml:3: the base has io.x.a.A in definitions":     {v2, "definitions:\n  B: {}\n  io.x.a.A:\n    type: string\n", []string{one}},
		"base.yaml:3: /responses/default refers to #/nowhere":   {v2, "responses:\n  default:\n    $ref: '#/nowhere'\n", nil},
		"base.yaml:2: the base says openapi: 3.0.0":             {v2, "\nopenapi: 3.0.0\n", nil},
		"base.yaml:1: the base says openapi: 3.1.0":             {v3, "openapi: 3.1.0\n", nil},
		"base.yaml:1: basePath doesn't belong":                  {v3, "basePath: /\n", nil},
		`base.yaml:2: "/orders" is not a top-level key`:         {v2, "paths:\n/orders: {}\n", nil},
		"base.yaml:1: paths is not an object":                   {v2, "paths: []\n", nil},
		`base.yaml:2: the key "host" appears twice`:             {v2, "host: a\nhost: b\n", nil},
		"base.yaml:2: malformed YAML":                           {v2, "info:\n\ttitle: a\n", nil},
		"base.yaml:2: a second YAML document":                   {v2, "host: a\n---\nhost: b\n", nil},
		"base.yaml:2: $ref has no value":                        {v2, "definitions:\n  A: {$ref: #/definitions/B\n  }\n", nil},
		"/e refers to #/nowhere":                                {v3, "components:\n  examples:\n    e: {$ref: '#/nowhere'}\n", nil},
		"disagree on what 2024_01 is":                           {v2, "x-id: 2024_01\n", nil},
		"base.yaml:1: YAML readers disagree on what 010":        {v2, "x-mode: 010\n", nil},
		"base.yaml:1: the line is not UTF-8":                    {v2, "\xff\xfeh\x00", nil},
		"base.yaml:1: the file is empty":                        {v2, "# nothing\n", nil},
		"more than 2000000 values":                              {v2, laughs, nil},
		"nests more than 200 levels":                            {v2, "x-a: &a [*a]\n", nil},
		"over the limit of 32 MiB":                              {v2, strings.Repeat("\n", MaxBaseSize+1), nil},
	} {
		t.Run(want, func(t *testing.T) {
			if _, err := build(t, c.options, c.base, c.dumps...); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
	if _, err := readBase(t, "base.json", "{\n\"a\": 1,\n}"); err == nil || !strings.HasPrefix(err.Error(), "base.json:3: malformed JSON") {
		t.Errorf("got %v", err)
	}
}

func TestBaseAsUsersWriteIt(t *testing.T) {
	root, err := build(t, v2, "\ufeff---\r\nswagger: 2.0\r\n\r\ninfo: {version: 1.10}\r\nx-a: &a {200: 2001-01-01, example: {$ref: '#/data'}}\r\nx-b: {<<: *a, 200: 0x10}", "{}")
	want := decode(t, `{"swagger": "2.0", "info": {"title": "API", "version": "1.10"}, "paths": {}, "definitions": {},
		"x-a": {"200": "2001-01-01", "example": {"$ref": "#/data"}}, "x-b": {"200": 16, "example": {"$ref": "#/data"}}}`)
	if err != nil || !reflect.DeepEqual(root, want) {
		t.Errorf("got %v, %v", root, err)
	}
}

func TestTextStaysText(t *testing.T) {
	pieces := []string{
		"no", "y", "1e3", "null", "~", "<", "<<", "=", "010", "1:20", "2001-01-01", "a", "é😀", " ", "\t", "\n", "\n\n", "\r",
		": ", " #", "- ", "---", `"`, "'", `\`, "\u2028", "\u0085", "\ufeff", "\x01", "",
	}
	values := []any{json.Number("12345678901234567890123"), json.Number("9007199254740993"), json.Number("-0.10"), nil, true, Object{}, []any{}}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 3000 {
		text := pieces[i%len(pieces)]
		for range random.IntN(4) * min(1, i/len(pieces)) {
			text += pieces[random.IntN(len(pieces))]
		}
		values = append(values, text, Object{text: []any{text}})
	}
	for _, name := range []string{"out.json", "out.yaml"} {
		data, err := Render(Object{"x-values": values}, name)
		if err != nil {
			t.Fatal(err)
		}
		back, err := readBase(t, name, string(data))
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range back.Root["x-values"].([]any) {
			if !reflect.DeepEqual(got, values[i]) {
				t.Errorf("%s: %q came back as %q", name, values[i], got)
			}
		}
		// Our own reader would take these as text even unquoted, or escaped.
		if !strings.Contains(string(data), `"no"`) || !strings.Contains(string(data), `"<"`) {
			t.Errorf("%s: no and < aren't plainly quoted", name)
		}
	}
}

func TestFromScan(t *testing.T) {
	const base = "info: {title: base, x-mine: 1}\npaths:\n  /a:\n    get: {operationId: a}\ndefinitions:\n  A: {}\n"
	for scanned, want := range map[string]string{
		`{"info": {"title": "meta"}, "paths": {"/a": {"put": {}, "get": {"operationId": "a", "parameters": []}}}}`: "",
		`{"paths": {"/a": {"get": {"operationId": "b"}}}}`:                                                         "base.yaml:4: the base has get in paths//a",
		`{"definitions": {"A": {"type": "string"}}}`:                                                               "base.yaml:6: the base has A in definitions",
	} {
		b, err := readBase(t, "base.yaml", base)
		if err != nil {
			t.Fatal(err)
		}
		root, err := FromScan(decode(t, scanned), b)
		merged := decode(t, `{"swagger": "2.0", "info": {"title": "meta", "version": "unversioned", "x-mine": 1}, "definitions": {"A": {}},
			"paths": {"/a": {"put": {}, "get": {"operationId": "a", "parameters": []}}}}`)
		if want == "" && !reflect.DeepEqual(root, merged) || want != "" && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%s: got %v, %v", scanned, root, err)
		}
	}
}
