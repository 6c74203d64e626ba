package samples

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

const kinds = `
kind: CustomResourceDefinition
spec:
  group: x.io
  names: {kind: Oven}
  versions:
  - {name: v1, served: true, schema: {openAPIV3Schema: {}}}
  - {name: v0, served: false}
---
swagger: "2.0"
definitions:
  com.example.shop.v1.Order: {properties: {apiVersion: {}, kind: {}, metadata: {}}}
  com.example.mail.v1.Order: {properties: {apiVersion: {}, kind: {}, metadata: {}}}
`

func TestExamples(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("kinds.yaml", kinds)
	a, err := api.Read("kinds.yaml")
	if err != nil {
		t.Fatal(err)
	}
	const oven = "apiVersion: x.io/v1\nkind: Oven\n"
	for text, want := range map[string]string{
		oven + "---\napiVersion: v1\nkind: Secret\n---\n# +openapi:refused=hot\n" + oven: fmt.Sprintf("x.io/v1 Oven: %q", oven),
		"\ufeffapiVersion: x.io/v1\r\nkind: Oven":                                        fmt.Sprintf("x.io/v1 Oven: %q", oven),
		"{apiVersion: shop.example.com/v1, kind: Order}":                                 "com.example.shop/v1 Order: ",
		"kind: Oven\napiVersion: x.io/v2":                                                "a.yaml:2: Oven isn't served as x.io/v2\n  write apiVersion: x.io/v1",
		"kind: Oven\napiVersion: x.io/v0":                                                "a.yaml:2: Oven isn't served as x.io/v0\n",
		"apiVersion: x.io/v1\nkind: Ovne":                                                "a.yaml:1: this is in a group of the API, but its apiVersion and kind name none of its kinds\n  write kind: Oven",
		"apiVersion: y.io/v1\nkind: Oven":                                                "a.yaml: no object in samples is an example of a kind in srcs\n  list manifests",
		"# +openapi:refused=hot\n" + oven:                                                "a.yaml: no object in samples is an example",
		"kind: [":                                                                        "a.yaml:1: malformed YAML",
	} {
		write("a.yaml", text)
		examples, err := Examples(a, "a.yaml", "a.yaml")
		got := ""
		for _, id := range slices.Sorted(maps.Keys(examples)) {
			if got += fmt.Sprintf("%s: %q", id, examples[id][0].Text); len(examples[id]) != 1 {
				t.Errorf("%q gives %d examples", text, len(examples[id]))
			}
		}
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gives\n%s, not\n%s", text, got, want)
		}
	}
}
