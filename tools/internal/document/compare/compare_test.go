package compare

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func diff(t *testing.T, before, after string) Report {
	t.Helper()
	report, err := Files([]string{write(t, "old.yaml", before)}, []string{write(t, "new.yaml", after)})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func crd(kind, version, field string) string {
	return fmt.Sprintf(`---
kind: CustomResourceDefinition
spec:
  group: x.io
  scope: Namespaced
  names: {kind: %s}
  versions:
  - name: %s
    served: true
    schema: {openAPIV3Schema: {type: object, properties: {f: {%s}}}}
`, kind, version, field)
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestEachKeyword(t *testing.T) {
	for _, c := range []struct {
		before, after, message string
		// back is the level of the opposite change.
		back Level
	}{
		{"properties: {a: {}}", "properties: {}", ".f.a: the field was removed", Compatible},
		{"properties: {a: {}}", "properties: {a: {}}, required: [a]", ".f.a: the field is now required", Compatible},
		{"", "properties: {a: {}}, required: [a]", ".f.a: the field is new, and required", Breaking},
		{"enum: [a, b]", "enum: [a]", `the enum value "b" was removed`, Look},
		{"", "enum: [a]", `enum ["a"] is new`, Compatible},
		{"type: string, maxLength: 1", "type: integer", `type changed from "string" to "integer"`, Breaking},
		{"format: int64", "format: int32", "format changed", Breaking},
		{"default: 1", "default: 2", "default changed from 1 to 2", Breaking},
		{"", "x-kubernetes-list-type: set", `from "atomic" to "set"`, Breaking},
		{"x-kubernetes-list-map-keys: [a]", "x-kubernetes-list-map-keys: [a, b]", "map-keys changed", Breaking},
		{"", "x-kubernetes-patch-strategy: merge", "patch-strategy", Breaking},
		{"maximum: 9007199254740993", "maximum: 9007199254740992", "maximum changed", Compatible},
		{"minimum: -1", "minimum: 0", "minimum changed from -1 to 0", Compatible},
		{"minimum: 1", "minimum: 1, exclusiveMinimum: true", "exclusiveMinimum", Compatible},
		{"items: {}", "items: {maxLength: 5}", ".f[*]: maxLength 5 is new", Compatible},
		{"", "minItems: 1", "minItems", Compatible},
		{"multipleOf: 0.1", "multipleOf: 0.3", "multipleOf", Compatible},
		{"", "uniqueItems: true", "uniqueItems", Compatible},
		{"", "pattern: a", "pattern", Compatible},
		{"pattern: a", "pattern: b", "pattern changed", Breaking},
		{"", "x-kubernetes-validations: [{rule: self > 1}]", `CEL rule "self > 1" is new`, Compatible},
		{"x-kubernetes-validations: [{rule: a}]", "x-kubernetes-validations: [{rule: b}]", `CEL rule changed from "a" to "b"`, Breaking},
		{"nullable: true", "", "nullable changed from true to false", Compatible},
		{"x-kubernetes-preserve-unknown-fields: true", "", "preserve-unknown-fields", Compatible},
		{"", "additionalProperties: false", "additionalProperties", Compatible},
		{"", "oneOf: [{required: [a]}]", "can't be judged", Compatible},
		{"allOf: [{minimum: 1}, {}]", "allOf: [{minimum: 2}, {}]", "minimum changed", Compatible},
		{"", "x-future: 1", "the keyword is unknown", Breaking},
	} {
		before, after := crd("K", "v1", c.before), crd("K", "v1", c.after)
		if r := diff(t, before, after); len(r) != 1 || r.ExitCode() != 1 || !strings.Contains(r.Render(Options{}), c.message) {
			t.Errorf("{%s} to {%s}:\n%s", c.before, c.after, r.Render(Options{}))
		}
		if r := diff(t, after, before); len(r) != 1 || r[0].Level != c.back {
			t.Errorf("{%s} to {%s}:\n%s", c.after, c.before, r.Render(Options{}))
		}
	}
}

func TestOtherSpellingsAreNoChange(t *testing.T) {
	before := crd("K", "v1", "default: 1.0, enum: [1, 2], x-kubernetes-list-map-keys: [a, b], description: a, x-kubernetes-validations: [{rule: a}]")
	after := crd("K", "v1", "default: 1, enum: [2, 1], x-kubernetes-list-map-keys: [b, a], description: b, x-kubernetes-validations: [{rule: a, message: m}], "+
		"minLength: 0, nullable: false, x-kubernetes-list-type: atomic")
	equal(t, diff(t, before, after).Render(Options{}), "0 breaking, 0 in alpha versions, 0 compatible, 2 in descriptions.\n")
	equal(t, diff(t, before, "\ufeff\r\nkind: Namespace\r\n\r\n"+strings.ReplaceAll(strings.TrimSpace(before), "\n", "\r\n")).Render(Options{}), "No changes.\n")
}

func TestKindsAndVersions(t *testing.T) {
	const shared = "description: d, maximum: "
	before := crd("A", "v1", shared+"2") + crd("B", "v1", shared+"2") + crd("B", "v1beta1", "") + crd("B", "v1alpha1", "") + crd("Gone", "v1", "")
	after := crd("A", "v1", shared+"1") + strings.Replace(crd("B", "v1", shared+"1"), "Namespaced", "Cluster", 1) +
		strings.Replace(crd("B", "v1beta1", ""), "true", "false", 1) + crd("A", "v2", "")
	equal(t, diff(t, before, after).Render(Options{}), `Breaking:
  x.io/v1 A .f: maximum changed from 2 to 1 (also at x.io/v1 B .f)
  x.io/v1 B: scope changed from "Namespaced" to "Cluster"
  x.io/v1 Gone: the kind was removed
  x.io/v1beta1 B: the version is no longer served

Breaking, in alpha versions:
  x.io/v1alpha1 B: the version is no longer served, and was removed; if it was ever the storage version, `+migration+`

Compatible:
  x.io/v2 A: the version is new

4 breaking, 1 in alpha versions, 1 compatible, 0 in descriptions.
`)
}

const swagger = `swagger: "2.0"
paths: {/a: {get: {}}}
definitions:
  x.v1alpha1.A: {properties: {apiVersion: {}, kind: {}, metadata: {}, tree: {$ref: "#/definitions/x.v1.Tree"}}}
  x.v1.B: {properties: {apiVersion: {}, kind: {}, metadata: {$ref: "#/definitions/Dangling"}, trees: {items: {$ref: "#/definitions/x.v1.Tree"}}}}
  x.v1.Tree: {properties: {left: {$ref: "#/definitions/x.v1.Tree"}, size: {maximum: 2}}}
`

func TestSharedTypesAndCycles(t *testing.T) {
	equal(t, diff(t, swagger, strings.NewReplacer("maximum: 2", "maximum: 1", "get", "put").Replace(swagger)).At(Breaking).Render(Options{Format: "markdown"}), `### Breaking

| Kind | Field | Change |
| --- | --- | --- |
| GET /a |  | the operation was removed |
| x/v1 B | .trees\[\*\].size | maximum changed from 2 to 1 (in x.v1.Tree) |

2 breaking, 0 in alpha versions, 0 compatible, 0 in descriptions.
`)
	v3 := regexp.MustCompile(`\$ref: "#/definitions/(.*?)"`).ReplaceAllString(strings.ReplaceAll(swagger, "Tree", "Renamed"), `allOf: [{$$ref: "#/components/schemas/$1"}]`)
	v3 = strings.NewReplacer(`swagger: "2.0"`, "openapi: 3.0.3", "definitions:", "components:\n schemas:", "components/schemas/Dangling", "definitions/Dangling").Replace(v3)
	equal(t, diff(t, swagger, v3).Render(Options{Format: "json"}), "{\n  \"compatible\": true,\n  \"changes\": [],\n  \"descriptions\": 0\n}\n")
}

func TestMalformedFiles(t *testing.T) {
	for text, want := range map[string]string{
		crd("K", "v1", "maximum: high"):            "bad.yaml:10: /spec/versions/0/schema/openAPIV3Schema/properties/f/maximum must be a number",
		crd("K", "v1", "maximum: 1e999999999"):     "bad.yaml:10: ",
		crd("K", "v1", "required: [{}]"):           "must be a list of names",
		crd("K", "v1", "") + crd("K", "v1", ""):    "bad.yaml:18: /spec/versions/0 must be the only definition of x.io/v1 K",
		"a: [\n":                                   "bad.yaml:1: malformed YAML",
		"kind: Pod\n":                              "bad.yaml: there is no schema here",
		"openapi: 3.1.0\n":                         "bad.yaml:1: /openapi must be 3.0",
		swagger + `  C: {$ref: "#/definitions/C"}`: "bad.yaml:7: C refers only to itself, through $ref\n  give it a type or properties",
	} {
		if _, err := Files([]string{write(t, "bad.yaml", text)}, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// summary gives each change that is shown as its level, path and what.
func summary(r Report) string {
	var all []string
	for _, c := range r[:len(r)-len(r.At(same))] {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(c.Level, " ", c.Path, " ", c.What)), " "))
	}
	return strings.Join(all, "; ")
}

// An edit is some replacements in a text, with the summary of what they change. back is that of undoing them, unless it is "-".
type edit struct {
	replace    []string
	want, back string
}

func e(want, back string, replace ...string) edit { return edit{replace, want, back} }

func checkEdits(t *testing.T, before string, edits ...edit) {
	t.Helper()
	for _, c := range edits {
		after := strings.NewReplacer(c.replace...).Replace(before)
		if after == before {
			t.Errorf("%q replaces nothing", c.replace)
		}
		if got := summary(diff(t, before, after)); got != c.want {
			t.Errorf("%q gave %q, and not %q", c.replace, got, c.want)
		}
		if got := summary(diff(t, after, before)); got != c.back && c.back != "-" {
			t.Errorf("undoing %q gave %q, and not %q", c.replace, got, c.back)
		}
	}
}

func TestNoFalseAlarms(t *testing.T) {
	const enum = "enum: [a, b]"
	checkEdits(t, crd("K", "v1", "type: object, properties: {a: {type: string, "+enum+"}}"),
		e("", "", enum, "allOf: [{"+enum+"}, {enum: [b, a]}]"),
		e("", "", "type: string, "+enum, "allOf: [{type: string, "+enum+"}]"),
		e("look .f.a enum", "breaking .f.a enum", enum, "allOf: [{enum: [a, b, c]}, {enum: [a, b, c]}]"),
		e("breaking .f.a allOf; compatible .f.a enum", "-", enum, "allOf: [{"+enum+"}, {enum: [a]}]"),
		e("compatible .f.a enum; compatible .f.a maxLength; compatible .f.a pattern", "-", enum, "maxLength: 1, pattern: '^[a-z]'"),
		e("breaking .f.a minLength; breaking .f.a pattern", "-", enum, enum+", minLength: 2, pattern: a"),
		e("compatible .f.b field", "breaking .f.b field", "properties: {a", "required: [b], properties: {b: {default: 0}, a"),
		e("breaking .f maxProperties; breaking .f.b field", "-", "properties: {a", "maxProperties: 1, properties: {b: {default: 0}, a"),
		e("compatible .f additionalProperties", "breaking .f additionalProperties", "properties: {a", "additionalProperties: true, properties: {a"),
	)
	checkEdits(t, `swagger: "2.0"
definitions:
  x.v1.K: {properties: {apiVersion: {}, kind: {}, metadata: {}, a: {default: ""}, r: {$ref: "#/definitions/R"}, o: {oneOf: [{$ref: "#/definitions/O"}]}}, required: [a]}
  R: {type: object}
  O: {maximum: 2}
  Lone: {properties: {l: {}}}
`,
		e("compatible .a default; compatible .a required", "breaking .a required; compatible .a default", `default: ""`, "", ", required: [a]", ""),
		e("breaking .a default", "breaking .a default", `default: ""`, "default: x"),
		e("", "", `/R"`, `/R", type: object`),
		e("breaking .r type", "breaking .r type", `/R"`, `/R", type: string`),
		e("", "", `{$ref: "#/definitions/R"}`, `{allOf: [{$ref: "#/definitions/R"}, {$ref: "#/definitions/R"}]}`),
		e("", "", "type: object", "type: object, additionalProperties: true"),
		e("", "", "type: object", "type: object, additionalProperties: {}"),
		e("description .r x-go-type", "description .r x-go-type", "type: object", "type: object, x-go-type: {type: T}"),
		e("", "", "O:", "P:", "/O", "/P", "Lone", "Renamed"),
		e("breaking .o maximum", "compatible .o maximum", "O: {maximum: 2", "P: {maximum: 1", "/O", "/P"),
	)
}

func TestAChangeIsReportedOnce(t *testing.T) {
	text := func(name string) string {
		own := "{properties: {" + name + ": {type: string}, other: {}}, required: [" + name + "]}"
		return crd("A", "v1", "properties: {x: "+own+", y: "+own+"}") + crd("B", "v1", "properties: {z: "+own+"}")
	}
	document := func(name string) string {
		return `{swagger: "2.0", definitions: {v1.A: {properties: {apiVersion: {}, kind: {}, metadata: {}, f: {properties: {y: {$ref: "#/definitions/S"}}}}},
			S: {properties: {` + name + `: {type: string, description: d}}, required: [` + name + `]}}}`
	}
	targets := func(name string) []Target {
		return []Target{{Label: "crds", HoldsCRDs: true, Files: []string{write(t, "crds.yaml", text(name))}}, {Label: "spec", Files: []string{write(t, "spec.yaml", document(name))}}}
	}
	report, err := Targets(targets("url"), targets("uri"))
	equal(t, fmt.Sprint(report.Render(Options{}), err), `Breaking:
  v1 A .f.y.url: the field was removed, and the required "uri" is new (in S; also at x.io/v1 A .f.x.url, x.io/v1 A .f.y.url, x.io/v1 B .f.z.url)

1 breaking, 0 in alpha versions, 0 compatible, 0 in descriptions.
<nil>`)
	equal(t, fmt.Sprint(strings.Count(string(Accepted{}.Rewrite(report)), "\n")), "8")
}

func TestListKinds(t *testing.T) {
	const kind = "  x.v1.%s: {properties: {apiVersion: {}, kind: {}, metadata: {}, items: {}}}\n"
	order, list, allow := fmt.Sprintf(kind, "Order"), fmt.Sprintf(kind, "OrderList"), fmt.Sprintf(kind, "AllowList")
	checkEdits(t, "swagger: '2.0'\ndefinitions:\n"+order+list+allow,
		e("breaking kind", "compatible kind", order, "", list, ""), e("breaking kind", "compatible kind", list, ""), e("breaking kind", "compatible kind", allow, ""))
}

func TestFolders(t *testing.T) {
	folder := func(files ...string) []string {
		dir := t.TempDir()
		for i := 0; i < len(files); i += 2 {
			path := filepath.Join(dir, files[i])
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(files[i+1]), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		return []string{dir}
	}
	loose, tight := crd("K", "v1", "maximum: 2"), crd("K", "v1", "maximum: 1")
	const patch, refers = "kind: CustomResourceDefinition\nspec: {conversion: {strategy: %s}}", "swagger: '2.0'\ndefinitions: {A: {$ref: part.yaml}}"
	const hosted, operation = "swagger: '2.0'\nhost: ", "paths: {/a: {get: {}}}"
	for name, c := range map[string]struct {
		before, after []string
		want          string
	}{
		"a subfolder":        {folder("a/b/k.yaml", loose), folder("a/b/k.yaml", tight), "breaking .f maximum"},
		"a moved file":       {folder("k.yaml", loose), folder("a/other.YML", loose, "empty.yaml", "", "list.json", "[1]", "policy.yaml", "kind: Policy"), ""},
		"two channels":       {folder("a/k.yaml", loose, "b/k.yaml", tight), folder("a/new.yaml", loose, "b/new.yaml", tight), ""},
		"the second one":     {folder("a/k.yaml", loose, "b/k.yaml", loose), folder("a/k.yaml", loose, "b/k.yaml", tight), "breaking .f maximum"},
		"a new channel":      {folder("k.yaml", loose), folder("a/k.yaml", loose, "b/k.yaml", tight), "breaking .f maximum; look copies"},
		"a patch":            {folder("k.yaml", loose, "p/p.yaml", fmt.Sprintf(patch, "None")), folder("k.yaml", loose, "p/p.yaml", fmt.Sprintf(patch, "Webhook")), "breaking file"},
		"a JSON patch":       {folder("k.yaml", loose), folder("k.yaml", loose, "p.yaml", "- {op: remove, path: /spec/versions/0}"), "breaking file"},
		"a chart":            {folder("k.yaml", loose), folder("k.yaml", loose, "templates/pod.yaml", "{{- if .Values.pod }}\nkind: Pod\n{{- end }}"), ""},
		"another channel":    {folder("a/k.yaml", loose+crd("L", "v1", "")), folder("a/l.yaml", crd("L", "v1", ""), "b/k.yaml", loose), "look folder"},
		"a file per version": {folder("a.yaml", loose, "b.yaml", strings.Replace(crd("K", "v2", ""), "kind: K", "kind: K, shortNames: [k]", 1)), folder("a.yaml", loose, "b.yaml", crd("K", "v2", "")), "breaking shortNames"},
		"another host":       {folder("a.yaml", hosted+"a\n"+operation, "b.yaml", hosted+"b"), folder("a.yaml", hosted+"a", "b.yaml", hosted+"b\n"+operation), "breaking host"},
		"a missing one":      {folder("a.yaml", refers), folder("a.yaml", refers), "look file"},
		"a referenced one":   {folder("a.yaml", refers, "part.yaml", "type: string"), folder("a.yaml", refers, "part.yaml", "type: object"), "breaking file"},
	} {
		if report, err := Files(c.before, c.after); err != nil || summary(report) != c.want {
			t.Errorf("%s gave %q, %v", name, summary(report), err)
		}
	}
}
