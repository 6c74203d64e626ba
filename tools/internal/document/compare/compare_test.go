package compare

import (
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

func same(t *testing.T, got, want string) {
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
		{"enum: [a, b]", "enum: [a]", `the enum value "b" was removed`, Compatible},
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
	same(t, diff(t, before, after).Render(Options{}), "0 breaking, 0 in alpha versions, 0 compatible, 2 in descriptions.\n")
	same(t, diff(t, before, "\ufeff\r\nkind: Namespace\r\n\r\n"+strings.ReplaceAll(strings.TrimSpace(before), "\n", "\r\n")).Render(Options{}), "No changes.\n")
}

func TestKindsAndVersions(t *testing.T) {
	const shared = "description: d, maximum: "
	before := crd("A", "v1", shared+"2") + crd("B", "v1", shared+"2") + crd("B", "v1beta1", "") + crd("B", "v1alpha1", "") + crd("Gone", "v1", "")
	after := crd("A", "v1", shared+"1") + strings.Replace(crd("B", "v1", shared+"1"), "Namespaced", "Cluster", 1) +
		strings.Replace(crd("B", "v1beta1", ""), "true", "false", 1) + crd("A", "v2", "")
	same(t, diff(t, before, after).Render(Options{}), `Breaking:
  x.io/v1 A .f: maximum changed from 2 to 1 (also at x.io/v1 B .f)
  x.io/v1 B: scope changed from "Namespaced" to "Cluster"
  x.io/v1 Gone: the kind was removed
  x.io/v1beta1 B: the version is no longer served

Breaking, in alpha versions:
  x.io/v1alpha1 B: the version is no longer served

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
	same(t, diff(t, swagger, strings.NewReplacer("maximum: 2", "maximum: 1", "get", "put").Replace(swagger)).At(Breaking).Render(Options{Format: "markdown"}), `### Breaking

| Kind | Field | Change |
| --- | --- | --- |
| GET /a |  | the operation was removed |
| x/v1 B | .trees\[\*\].size | maximum changed from 2 to 1 (in x.v1.Tree) |

2 breaking, 0 in alpha versions, 0 compatible, 0 in descriptions.
`)
	v3 := regexp.MustCompile(`\$ref: "#/definitions/(.*?)"`).ReplaceAllString(strings.ReplaceAll(swagger, "Tree", "Renamed"), `allOf: [{$$ref: "#/components/schemas/$1"}]`)
	v3 = strings.NewReplacer(`swagger: "2.0"`, "openapi: 3.0.3", "definitions:", "components:\n schemas:", "components/schemas/Dangling", "definitions/Dangling").Replace(v3)
	same(t, diff(t, swagger, v3).Render(Options{Format: "json"}), "{\n  \"compatible\": true,\n  \"changes\": [],\n  \"descriptions\": 0\n}\n")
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
		swagger + `  C: {$ref: "#/definitions/C"}`: "bad.yaml:7: /definitions/C must be more than a circle",
	} {
		if _, err := Files([]string{write(t, "bad.yaml", text)}, nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAccepted(t *testing.T) {
	const shared, line = "description: d, maximum: ", "x.io/v1 %s .f: maximum: 2 -> 1\n"
	report := diff(t, crd("A", "v1", shared+"2")+crd("B", "v1", shared+"2"), crd("A", "v1", shared+"1")+crd("B", "v1", shared+"1"))
	clean := "# Agreed.\n" + fmt.Sprintf(line, "B") + "\n" + fmt.Sprintf(line, "Stale")
	for _, text := range []string{clean, "\ufeff" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n")} {
		list, err := ReadAccepted(write(t, "list", text))
		unlisted, stale := list.Compare(report)
		same(t, fmt.Sprint(err, len(unlisted), stale), "<nil> 1 [4]")
		same(t, string(list.Rewrite(report)), "# Agreed.\n"+fmt.Sprintf(line, "B")+"\n"+fmt.Sprintf(line, "A"))
	}
	if _, err := ReadAccepted(write(t, "list", "\nmy notes\n")); !strings.Contains(fmt.Sprint(err), "list:2: ") {
		t.Errorf("a file that is no list gave %v", err)
	}
}
