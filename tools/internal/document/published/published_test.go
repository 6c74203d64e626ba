package published

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
)

// tools/tests/published compares with a real server. These tests are of what that can't show.

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func crd(kind, plural, spec string) string {
	return fmt.Sprintf(`---
{kind: CustomResourceDefinition, spec: {group: x.io, scope: Cluster, names: {kind: %s, plural: %s}, versions: [{name: v1, served: true, subresources: {status: {}},
  selectableFields: [{jsonPath: .spec}], schema: {openAPIV3Schema: {type: object, properties: {metadata: {type: object}, spec: {%s}}}}}]}}
`, kind, plural, spec)
}

// apimachinery has each type that paths need, with few fields.
func apimachinery() object {
	types := object{}
	for _, name := range strings.Fields("ListMeta Status Patch CreateOptions DeleteOptions GetOptions ListOptions PatchOptions UpdateOptions") {
		types[meta+name] = object{"type": "object"}
	}
	for name, fields := range map[string]object{
		"TypeMeta": {"apiVersion": object{"type": "string"}, "kind": object{"type": "string"}}, "ObjectMeta": {"name": object{"type": "string"}},
		"PartialObjectMetadata": {"metadata": document.GoRef(meta + "ObjectMeta")}, "PartialObjectMetadataList": {"metadata": document.GoRef(meta + "ListMeta")},
	} {
		types[meta+name] = object{"type": "object", "properties": fields}
	}
	return types
}

func build(t *testing.T, o document.Options, own []document.Library, texts ...string) (object, error) {
	var files []string
	for _, text := range texts {
		files = append(files, write(t, "crds.yaml", text))
	}
	var types object
	if o.Paths {
		types = apimachinery()
	}
	libraries, err := Libraries(own, files, types, o)
	if err != nil {
		return nil, err
	}
	return document.FromDefinitions(libraries, &document.Base{Root: object{}}, o)
}

func same(t *testing.T, value any, err error, want string) {
	t.Helper()
	if got := api.JSON(value); err != nil || got != want {
		t.Errorf("got %s and %v\nwant %s", got, err, want)
	}
}

func TestSwaggerWithoutPaths(t *testing.T) {
	const either, is = api.IntOrString + ": true", `"` + api.IntOrString + `":true`
	for spec, want := range map[string]string{
		either:                                  `{"format":"int-or-string","type":"string",` + is + `}`,
		either + ", default: 80":                `{"default":80,` + is + `}`,
		either + ", enum: [1]":                  `{"enum":[1],` + is + `}`,
		"default: [1], items: {" + either + "}": `{"default":[1],"items":{` + is + `}}`,
		"type: string, nullable: true":          `{"type":"string","x-nullable":true}`,
		"default: {}, required: [a], properties: {a: {default: one}}":                                                `{"default":{},"properties":{"a":{"default":"one"}},"required":["a"]}`,
		"type: integer, enum: [1, 1.0], example: a, multipleOf: 0, externalDocs: {description: a}, required: [a, a]": `{"enum":[1],"required":["a"],"type":"integer"}`,
		"default: {}, required: [a]":                   `{"required":["a"]}`,
		"type: object, " + api.KeepsUnknown + ": true": `{"additionalProperties":true,"type":"object","` + api.KeepsUnknown + `":true}`,
		api.Embedded + ": true": `{"properties":{"apiVersion":{"type":"string"},"kind":{"type":"string"},"metadata":{"additionalProperties":true,"type":"object"}},` +
			`"required":["kind","apiVersion"],"` + api.Embedded + `":true}`,
	} {
		root, err := build(t, document.Options{OpenAPI: "2.0"}, nil, crd("A", "as", spec))
		same(t, document.Get[any](root, "definitions", "io.x.v1.A", "properties", "spec"), err, want)
	}
}

func TestTheUsersObjectMetaWinsUnderEitherKey(t *testing.T) {
	for _, key := range []string{meta + "ObjectMeta", "k8s.io/apimachinery/pkg/apis/meta/v1.ObjectMeta"} {
		for _, hasPaths := range []bool{false, true} {
			own := []document.Library{{Schemas: object{key: object{"description": "Ours."}}}}
			root, err := build(t, document.Options{OpenAPI: "2.0", Paths: hasPaths, ShortNames: true}, own, crd("A", "as", ""))
			same(t, []any{document.Get[any](root, "definitions", "A", "properties", "metadata"), document.Get[any](root, "definitions", "ObjectMeta")}, err,
				`[{"$ref":"#/definitions/ObjectMeta"},{"description":"Ours."}]`)
		}
	}
}

func TestOperationIDsDiffer(t *testing.T) {
	root, err := build(t, document.Options{OpenAPI: "3.0", Paths: true}, nil, crd("A", "as", "")+crd("AStatus", "astatuses", ""), crd("A", "as", ""))
	id := func(path string) string {
		return document.Get[string](root, "paths", "/apis/x.io/v1/"+path, "get", "operationId")
	}
	same(t, []any{id("astatuses/{name}"), id("as/{name}/status")}, err, `["readXIoV1AStatus","readXIoV1AStatus2"]`)
}

func TestErrors(t *testing.T) {
	for want, texts := range map[string][]string{
		"has another definition of x.io/v1 A":     {crd("A", "as", ""), crd("A", "others", "")},
		"both have the path /apis/x.io/v1/as":     {crd("A", "as", "") + crd("B", "as", "")},
		"the list of x.io/v1 A is named AList":    {crd("A", "as", "") + crd("AList", "alists", "")},
		"x.io/v1 A has no path":                   {crd("A", `""`, "")},
		"crds.yaml: this is no CustomResourceDef": {`swagger: "2.0"`},
	} {
		if _, err := build(t, document.Options{OpenAPI: "2.0", Paths: true}, nil, texts...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// A user's baseline may be a document that says less. In 3.0, turning on paths only adds.
func TestWhatIsSpelledOutIsNoBreak(t *testing.T) {
	const fields = "type: object, properties: {a: {" + api.IntOrString + ": true%s}, b: {type: object, " + api.Embedded + ": true, " + api.KeepsUnknown + ": true}}"
	const kind = `{io.x.v1.A: {` + document.GroupVersionKind + `: [{group: x.io, version: v1, kind: A}], type: object, properties: {metadata: {type: object}, spec: {` + fields + `}}}}`
	for version, baseline := range map[string]string{
		"2.0": fmt.Sprintf(`{swagger: "2.0", definitions: `+kind+`}`, ", type: string, format: int-or-string"),
		"3.0": fmt.Sprintf(`{openapi: 3.0.3, components: {schemas: `+kind+`}}`, ""),
	} {
		before := write(t, "old.yaml", baseline)
		for _, hasPaths := range []bool{false, true} {
			root, err := build(t, document.Options{OpenAPI: version, Paths: hasPaths}, nil, crd("A", "as", fmt.Sprintf(fields, "")))
			same(t, root != nil, err, "true")
			after := write(t, "new.json", api.JSON(root))
			report, err := compare.Files([]string{before}, []string{after})
			if before = after; err != nil || report.ExitCode() != 0 && (version == "3.0" || !hasPaths) {
				t.Errorf("%s, paths %v: %v\n%v", version, hasPaths, err, report.Render(compare.Options{}))
			}
		}
	}
}
