package api

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, text string) (*API, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("api.yaml", []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Read(".")
}

const crd = `kind: CustomResourceDefinition
spec:
  group: shop.io
  names: {kind: Order}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  - {name: v0, served: false}
`

const swagger = `swagger: "2.0"
paths: {/orders: {get: {}, post: {}, parameters: []}}
definitions:
  io.shop.v1alpha1.Cart:
    properties: {apiVersion: {}, kind: {}, metadata: {}, line: {$ref: "#/definitions/Line", description: own}}
  Line:
    description: shared
    required: [a]
    properties: {a: {maximum: 1.5}}
    allOf: [{required: [b], properties: {b: {$ref: "#/definitions/Line"}}}, {description: later}]
  Spare: {}
`

func TestTypes(t *testing.T) {
	a, err := read(t, "kind: Namespace\n---\n"+crd+"---\n"+swagger)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, typ := range a.Served() {
		got = append(got, fmt.Sprint(typ.ID(), ":", typ.IsKind, typ.Declared, typ.IsAlpha()))
	}
	want := []string{"Line:false false false", "Spare:false false false", "io.shop/v1alpha1 Cart:true false true", "shop.io/v1 Order:true true false"}
	if !slices.Equal(got, want) || fmt.Sprint(a.Documents[0].Operations) != "[GET /orders POST /orders]" {
		t.Fatalf("the types are %q, and the operations %q", got, a.Documents[0].Operations)
	}
	if reached := Reached(a.Kinds()); !reached[a.Types[0].Schema] || reached[a.Types[1].Schema] {
		t.Error("the kinds must reach Line, and not Spare")
	}
	line := a.Types[2].Schema.Properties["line"].Merged()
	if got := fmt.Sprintf("%s %s %v %v", line.Name, line.Text("description"), slices.Sorted(maps.Keys(line.Properties)), line.List("required")); got != "Line own [a b] [a b]" {
		t.Errorf("merged, Cart.line is %s", got)
	}
	if got := line.Properties["a"].Number("maximum"); got.String() != "3/2" {
		t.Errorf("the maximum is %v", got)
	}
}

func TestBadInput(t *testing.T) {
	for want, text := range map[string]string{
		"there is no schema here":                                             "kind: Namespace\n",
		"api.yaml:1: /openapi must be 3.0":                                    "openapi: 3.1.0\n",
		"api.yaml:7: /spec/versions/1/served must be true or false":           strings.Replace(crd, "false", "never", 1),
		"api.yaml:1: this is a v1beta1 CRD":                                   "apiVersion: apiextensions.k8s.io/v1beta1\n" + crd,
		"if this is a Helm template":                                          "{{- if .Values.crds }}\n" + crd + "{{- end }}\n",
		"api.yaml:2: /paths/~1orders/parameters/0/name must be text":          strings.Replace(swagger, "parameters: []", "parameters: [{in: query}]", 1),
		"api.yaml:12: /parameters/p refers only to itself":                    strings.Replace(swagger, "parameters: []", `parameters: [{$ref: "#/parameters/p"}]`, 1) + `parameters: {p: {$ref: "#/parameters/p"}}`,
		"must be the only definition of shop.io/v1 Order":                     crd + "---\n" + crd,
		"api.yaml:9: /definitions/Line/properties/a/maximum must be a number": strings.Replace(swagger, "1.5", "many", 1),
		"api.yaml:11: Spare refers only to itself, through $ref":              strings.Replace(swagger, "Spare: {}", `Spare: {$ref: "#/definitions/Spare"}`, 1),
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, and not %s", err, want)
		}
	}
}
