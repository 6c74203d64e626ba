package reference

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

func read(t testing.TB, texts ...string) *api.API {
	t.Helper()
	var paths []string
	for i, text := range texts {
		paths = append(paths, filepath.Join(t.TempDir(), fmt.Sprint(i, ".yaml")))
		if err := os.WriteFile(paths[i], []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	a, err := api.Read(paths...)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func render(t testing.TB, asHTML bool, texts ...string) string {
	t.Helper()
	page, err := Render(read(t, texts...), Options{AsHTML: asHTML})
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// inOrder fails unless a page has each part after the one before.
func inOrder(t *testing.T, page string, parts ...string) {
	t.Helper()
	rest := page
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing, or too early, in:\n%s", part, page)
		}
	}
}

func crd(versions ...string) string {
	return "{kind: CustomResourceDefinition, spec: {group: x.io, scope: Cluster, names: {kind: Oven}, versions: [" + strings.Join(versions, ",") + "]}}"
}

func version(name, settings, spec string) string {
	return "{name: " + name + ", " + settings + ", schema: {openAPIV3Schema: {type: object, properties: {spec: " + spec + "}}}}"
}

func oven(spec string) string { return crd(version("v1", "served: true, storage: true", spec)) }

func TestVersions(t *testing.T) {
	page := render(t, false, crd(
		version("v1alpha1", "served: false, deprecated: true, deprecationWarning: gone soon", "{}"),
		version("v1beta1", "served: true, deprecated: true", "{}"),
		version("v2", "served: true, storage: true", "{}"),
		version("v3alpha1", "served: true", "{}"),
		version("v4", "served: true, deprecated: true", "{}"),
	))
	inOrder(t, page, "[Oven](#x.io.v2.Oven)\n", "[Oven](#x.io.v1alpha1.Oven) (not served)", "[Oven](#x.io.v1beta1.Oven) (deprecated)",
		"Oven (x.io/v2)", "Cluster · Stored version", "Other versions: [v3alpha1](#x.io.v3alpha1.Oven), [v1beta1 (deprecated)]",
		"Oven (x.io/v1alpha1)", "**Warning:** gone soon", "**Warning:** x.io/v1alpha1 Oven is not served",
		"Oven (x.io/v1beta1)", "**Warning:** x.io/v1beta1 Oven is deprecated; use x.io/v2 Oven\n",
		"Oven (x.io/v4)", "**Warning:** x.io/v4 Oven is deprecated\n")
	if strings.Contains(page, "apiVersion: x.io/v1alpha1") {
		t.Error("a version that isn't served has an example")
	}
}

func TestFacts(t *testing.T) {
	for schema, want := range map[string]string{
		`{type: string, default: ""}`: "*Default* `\"\"`",
		`{type: object, default: {}}`: "*Default* `{}`",
		`{type: array, description: All., items: {type: string, description: One.}}`:                   "All.<br/><br/>Each item: One.",
		`{type: object, additionalProperties: {type: string, description: One., maxLength: 3}}`:        "Each value: One.<br/>*Each value: Max length* `3`",
		`{type: string, x-kubernetes-validations: [{rule: self != 'a', message: not a}]}`:              "*Rule* not a `self != 'a'`",
		`{type: array, items: {type: array, maxItems: 1, items: {maxLength: 2}}}`:                      "*Each item: Max items* `1`<br/>*Each item: Each item: Max length* `2`",
		`{type: string, allOf: [{pattern: a}, {pattern: b}]}`:                                          "*Pattern* `a`<br/>*Pattern* `b`",
		`{type: object, not: {required: [a, b]}}`:                                                      "*Never*<ul><li>`a` is set and `b` is set</li></ul>",
		`{type: object, allOf: [{anyOf: [{required: [a]}]}, {anyOf: [{required: [b]}]}]}`:              "<li>`a` is set</li></ul><br/>*At least one of*<ul><li>`b` is set",
		`{type: object, properties: {a: {type: integer}}, allOf: [{properties: {a: {minimum: 2}}}]}`:   "**a** | integer | *Minimum* `2`",
		`{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}`:                 "| integer or string |  |",
		`{oneOf: [{properties: {a: {not: {enum: [x]}}, b: {anyOf: [{format: ipv4}, {maximum: 1}]}}}]}`: "`a` is not `\"x\"` and (`b` has format `ipv4` or `b` has maximum `1`)",
	} {
		inOrder(t, render(t, false, oven(schema)), want)
	}
}

func TestZerosOfGoAreNoDefaults(t *testing.T) {
	page := render(t, false, `{swagger: "2.0", definitions: {A: {required: [name], properties: {
		name: {type: string, default: ""}, spec: {type: object, default: {}}, tags: {type: array, items: {type: string, default: ""}}, zone: {type: string, default: ""}}}}}`)
	if inOrder(t, page, "**zone** | string | *Default* `\"\"`"); strings.Count(page, "Default") != 1 {
		t.Error(page)
	}
}

func TestOpenerComesBeforeLongProse(t *testing.T) {
	page := render(t, true, oven(`{description: "It is hot. `+strings.Repeat("Mind your hands. ", 30)+`", maxProperties: 1, properties: {a: {}}}`))
	inOrder(t, page, `<p class="text">It is hot.</p>`, "Max entries", "<summary>1 field of spec", "<p>Mind your hands. ")
}

func TestTypeThatIncludesItself(t *testing.T) {
	const itself = `{allOf: [{allOf: [{$ref: "#/definitions/A"}, {minProperties: 1}]}, {}]}`
	page := render(t, false, `{swagger: "2.0", definitions: {A: {properties: {a: `+itself+`, b: `+itself+`}}}}`)
	if rows := strings.Count(page, "| <a id"); rows != 6 {
		t.Errorf("it has %d rows", rows)
	}
}

// published is a document as an API server has it for oven, with as many operations as share their parameters.
func published() string {
	paths := ""
	for _, path := range []string{"", "/{name}", "/{name}/a", "/{name}/b", "/{name}/scale"} {
		kind := "{group: x.io, version: v1, kind: Oven}"
		if path == "/{name}/scale" {
			kind = "{group: autoscaling, version: v1, kind: Scale}"
		}
		paths += `"/apis/x.io/v1/ovens` + path + `": {get: {x-kubernetes-group-version-kind: ` + kind + `, tags: [xIo_v1],
			parameters: [{name: a, in: query, type: string, uniqueItems: true, description: The first.}, {name: b, in: query}, {name: c, in: query}],
			responses: {"200": {description: OK, schema: {$ref: "#/definitions/io.x.v1.Oven"}}}}},`
	}
	return `{swagger: "2.0", paths: {` + paths + `}, definitions: {
		io.x.v1.Oven: {x-kubernetes-group-version-kind: [{group: x.io, version: v1, kind: Oven}], properties: {spec: {type: object}}},
		io.x.v1.OvenList: {x-kubernetes-group-version-kind: [{group: x.io, version: v1, kind: OvenList}], properties: {items: {type: array, items: {$ref: "#/definitions/io.x.v1.Oven"}}}}}}`
}

func TestCRDAndItsDocument(t *testing.T) {
	for _, srcs := range [][]string{{oven("{}"), published()}, {published(), oven("{}"), published()}} {
		page := render(t, false, srcs...)
		inOrder(t, page, "Oven (x.io/v1)", "Stored version", "GET /apis/x.io/v1/ovens\n", "**query** | [a, b, c](#shared-", "**200** | [Oven](#x.io.v1.Oven), response",
			`GET /apis/x.io/v1/ovens/\{name\}/scale`, "OvenList (x.io/v1)", "list of [Oven](#x.io.v1.Oven)", "Shared query parameters", "**a** | string, in query | The first. |")
		if strings.Count(page, "\n### ") != 3 || strings.Count(page, "\n#### ") != 5 || strings.Count(page, "The first.") != 1 {
			t.Errorf("something is there twice:\n%s", page)
		}
		inOrder(t, render(t, true, srcs...), "<summary>5 operations</summary><noscript>", "GET /apis/x.io/v1/ovens/{name}/scale</a>", "</noscript>")
	}
}

func TestCRDCountsInEitherOrder(t *testing.T) {
	own := oven("{type: string, nullable: true}, metadata: {type: object}")
	doc := `{swagger: "2.0", definitions: {ObjectMeta: {properties: {name: {}}}, io.x.v1.Oven: {
		x-kubernetes-group-version-kind: [{group: x.io, version: v1, kind: Oven}], properties: {metadata: {$ref: "#/definitions/ObjectMeta"}, spec: {}}}}}`
	page := render(t, false, doc, own)
	if inOrder(t, page, "**metadata** | [ObjectMeta](#ObjectMeta)", "**spec** | string | *May be null*"); page != render(t, false, own, doc) {
		t.Error("the order matters")
	}
}

func TestOrdinaryOperations(t *testing.T) {
	page := render(t, false, `{openapi: 3.0.0, tags: [{name: z, description: Last by name.}, {name: unused}], paths: {
		/a: {get: {responses: {"204": {description: Nothing.}}}},
		"/b/{id}": {put: {operationId: putB, summary: Put it, description: All of it., deprecated: true, tags: [z],
			parameters: [{name: X-A, in: header}, {name: id, in: path, required: true, schema: {type: integer}}],
			requestBody: {required: true, content: {application/json: {schema: {properties: {size: {type: integer}}}}, text/csv: {schema: {type: string}}}},
			responses: {"200": {description: Done., headers: {ETag: {schema: {type: string}}}}}}}}}`)
	inOrder(t, page, "[Operations](#operations): [z](#tag-z), [General](#tag-)\n", "Last by name.",
		`<a id="op-putB"></a>PUT /b/\{id\} (deprecated)`, "Put it\n\nAll of it.", "**id** | integer, in path, **required**", "**X-A** | in header",
		"**body** | object, **required** | *Sent as* application/json", "body.**size**", "**body** | string, **required** | *Sent as* text/csv",
		"**200** | response | Done.", "**ETag** | string, header of 200", "GET /a", "Nothing.")
}

func TestMadeUpExampleSaysWhenItMayBreakARule(t *testing.T) {
	const rule = "x-kubernetes-validations: [{rule: 'false'}]"
	for spec, want := range map[string]bool{
		`{type: object, required: [a], properties: {a: {type: string, pattern: '^b+$'}}}`:       false,
		`{type: object, properties: {a: {type: string, ` + rule + `}}}`:                         false,
		`{type: object, required: [a], properties: {a: {type: string, ` + rule + `}}}`:          true,
		`{type: object, not: {maxProperties: 0}}`:                                               true,
		`{type: integer, minimum: 5, maximum: 6, multipleOf: 4}`:                                true,
		`{type: string, enum: [x, long], minLength: 3}`:                                         true,
		`{type: string, enum: [null, a], maxLength: 3}`:                                         false,
		`{type: integer, multipleOf: 0.5}`:                                                      true,
		`{type: object, minProperties: 1}`:                                                      true,
		`{type: object, maxProperties: 1, required: [a], properties: {a: {}, b: {default: 1}}}`: true,
		`{}, metadata: {properties: {name: {type: string, pattern: '^team-[a-z]*$'}}}`:          true,
		`{}, metadata: {properties: {name: {type: string, pattern: '^team-[a-z]+$'}}}`:          false,
		`{type: string, pattern: '^a$', minLength: 2}`:                                          true,
		`{type: string, pattern: '^(ab)+$', minLength: 1999}`:                                   false,
		`{type: string, pattern: '^a+$', minLength: 1000000000}`:                                true,
	} {
		if page := render(t, false, oven(spec)); strings.Contains(page, "It may break a rule.") != want {
			t.Errorf("%s gives:\n%s", spec, page)
		}
	}
}

const longPattern = `^[a-z]([-a-z0-9]*[a-z0-9])?(\.[a-z]{1,500})*$`

func TestLongStringHasItsPattern(t *testing.T) {
	object, _ := makeUp(read(t, oven(`{type: string, minLength: 1500, pattern: '`+longPattern+`'}`)).Types[0])
	if got := object["spec"].(string); len(got) != 1500 || !regexp.MustCompile(longPattern).MatchString(got) {
		t.Error(got)
	}
}

func BenchmarkLongString(b *testing.B) {
	kind := read(b, oven(`{type: string, minLength: 1000000, pattern: '`+longPattern+`'}`)).Types[0]
	for b.Loop() {
		makeUp(kind)
	}
}
