package jsonschema

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// tools/tests/published has real validators judge the schemas, beside a real server.

func convert(t *testing.T, apiVersions map[string]string, texts ...string) (map[string][]byte, error) {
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
	return Files(a, apiVersions, "//:schemas")
}

func crd(group, kind, description string) string {
	return fmt.Sprintf("{kind: CustomResourceDefinition, spec: {group: %s, names: {kind: %s}, versions: [{name: v1, served: true, schema: {openAPIV3Schema: {description: %s}}}]}}", group, kind, description)
}

const (
	resource = "apiVersion: {}, kind: {}, metadata: {}"
	// Only Order and Pod are asked for: Claim is Kubernetes' own and names no group, and nobody writes a list or a Status.
	fromGo = `{swagger: "2.0", definitions: {
  shop.v1.Order: {properties: {` + resource + `, claim: {$ref: "#/definitions/io.k8s.api.core.v1.Claim"}, next: {$ref: "#/definitions/shop.v1.Order"}}},
  shop.v1.OrderList: {properties: {` + resource + `, items: {items: {$ref: "#/definitions/shop.v1.Order"}}}},
  io.k8s.api.core.v1.Claim: {properties: {` + resource + `}},
  io.k8s.apimachinery.pkg.apis.meta.v1.Status: {properties: {` + resource + `}},
  meta.Status: {x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Status}]},
  core.v1.Pod: {x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Pod}]}}}`
)

func TestWhichFiles(t *testing.T) {
	for _, c := range []struct {
		apiVersions map[string]string
		texts       []string
		want        string
	}{
		{map[string]string{"shop.v1": "shop.io/v1"}, []string{fromGo}, "[shop.io/order_v1.json v1/pod_v1.json] <nil>"},
		{map[string]string{"shop.v1.Order": "x.io/v1"}, []string{fromGo, crd("x.io", "Order", "a"), crd("x.io", "Order", "a")}, "[v1/pod_v1.json x.io/order_v1.json] <nil>"},
		{map[string]string{"shop.v1": ""}, []string{fromGo}, "[v1/pod_v1.json] <nil>"},
		{nil, []string{fromGo}, "0.yaml: the document doesn't say which apiVersion shop.v1.Order has\n  add \"shop.v1\": \"<group>/<version>\" to api_versions"},
		{map[string]string{"shop": "x.io/v1"}, []string{crd("x.io", "A", "a")}, `api_versions: "shop" names no kind`},
		{nil, []string{crd("x.io", "A", "a"), crd("x.io", "A", "b")}, "1.yaml: 0.yaml has another schema for x.io/a_v1.json"},
		{nil, []string{crd("x.io", "Ab", "a"), crd("x.io", "AB", "a")}, "another schema for x.io/ab_v1.json"},
		{map[string]string{"shop.v1": "x.io/v1"}, []string{fromGo, strings.Replace(fromGo, "Claim: {properties: {", "Claim: {properties: {size: {}, ", 1)}, "another schema for x.io/order_v1.json"},
		{nil, []string{crd("../x.io", "A", "a")}, `no server has the apiVersion "../x.io/v1"`},
		{nil, []string{`{swagger: "2.0"}`}, "srcs has no kind"},
	} {
		files, err := convert(t, c.apiVersions, c.texts...)
		if got := fmt.Sprint(slices.Sorted(maps.Keys(files)), err); !strings.Contains(got, c.want) {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}

func TestOnlyPatternsThatNeedItAreRewritten(t *testing.T) {
	for pattern, want := range map[string]string{
		`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z\-]{1,63})*$`: "",
		`^(\+|-)?\d+(ms|m|s)$`:                              "",
		`(?i)\Aab?\z`:                                       `^[Aa][Bb]?$`,
		`^[[:digit:]\_]+ .\S$`:                              `^[0-9_]+ [^\n][^\x09-\x0a\x0c-\x0d ]$`,
		`a{,2}]`:                                            `a\{,2\}\]`,
	} {
		if got, ok := portablePattern(pattern); !ok || got != want && (want != "" || got != pattern) {
			t.Errorf("%s became %s", pattern, got)
		}
	}
}
