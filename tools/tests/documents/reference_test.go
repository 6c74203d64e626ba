package documents

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/reference"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const awkward, shop = "testdata/awkward.yaml", "testdata/shop.yaml"

func newestKubernetes(t testing.TB) string {
	return h.ModuleDir(t, "k8s.io/kubernetes@v1.37.2") + "/api/openapi-spec/swagger.json"
}

func render(t testing.TB, asHTML bool, paths ...string) string {
	t.Helper()
	a, err := api.Read(paths...)
	h.Check(t, err)
	page, err := reference.Render(a, reference.Options{Title: "A <b>title</b>", AsHTML: asHTML})
	h.Check(t, err)
	return string(page)
}

// inline writes out the references, which the validator can't follow, as deep as an example goes.
func inline(s *api.Schema, value any) document.Object {
	s = s.Flat()
	out := maps.Clone(s.Keywords)
	if s.Text("format") == "int-or-string" {
		delete(out, "format")
	}
	properties, parts := document.Object{}, []any{}
	for name, field := range document.Get[document.Object](value) {
		if schema := cmp.Or(s.Properties[name], s.Values); schema != nil {
			properties[name] = inline(schema, field)
		}
	}
	for _, part := range s.Parts {
		parts = append(parts, inline(part, value))
	}
	if list := document.Get[[]any](value); len(list) > 0 && s.Items != nil {
		out["items"] = inline(s.Items, list[0])
	}
	out["properties"], out["allOf"] = properties, parts
	return out
}

func TestExamplesAreValid(t *testing.T) {
	for path, atLeast := range map[string]int{awkward: 1, clusterAPI(t, "v1.8.0"): 14, kubernetes(t): 60} {
		a, err := api.Read(path)
		h.Check(t, err)
		examples := h.CodeBlocks(render(t, false, path), "yaml")
		if len(examples) < atLeast {
			t.Errorf("%s has %d examples", path, len(examples))
		}
		for _, example := range examples {
			var value document.Object
			h.Check(t, utilyaml.Unmarshal([]byte(example), &value))
			for _, kind := range a.Kinds() {
				if kind.Name == value["kind"] && (kind.GroupVersion() == value["apiVersion"] || !kind.Declared) {
					var schema spec.Schema
					h.Check(t, json.Unmarshal([]byte(api.JSON(inline(kind.Schema, value))), &schema))
					if err := validate.AgainstSchema(&schema, value, strfmt.Default); err != nil {
						t.Errorf("%v in:\n%s", err, example)
					}
				}
			}
		}
	}
}

func TestAnchorsLeadSomewhere(t *testing.T) {
	for _, asHTML := range []bool{true, false} {
		page, ids := render(t, asHTML, kubernetes(t), clusterAPI(t, "v1.8.0"), awkward, shop), map[string]int{"top": 1}
		for _, m := range regexp.MustCompile(` id="([^"]+)"`).FindAllStringSubmatch(page, -1) {
			if ids[m[1]]++; ids[m[1]] > 1 {
				t.Errorf("%s is there twice", m[1])
			}
		}
		links := regexp.MustCompile(`(?:<a [^>]*href="|[^\\]\]\()#([^")]+)`).FindAllStringSubmatch(page, -1)
		if len(links) < 1000 || slices.ContainsFunc(links, func(m []string) bool { return ids[m[1]] == 0 }) {
			t.Errorf("of %d links, some lead nowhere", len(links))
		}
	}
}

func TestAllOfKubernetesIsShown(t *testing.T) {
	h.SkipIfShort(t)
	page := render(t, false, newestKubernetes(t))
	operations, lists := strings.Count(page, "\n#### "), strings.Count(page, `List.items"></a>`)
	if operations != 1202 || lists != 93 {
		t.Errorf("it has %d operations and %d lists", operations, lists)
	}
}

func TestMarkdownIsMDX(t *testing.T) {
	dir, gateway := h.NodeProject(t), gatewayAPI(t, "v1.6.3")+"/standard/gateway.networking.k8s.io_"
	pages := map[string][]string{"own.md": {awkward, shop}, "gateway.md": {gateway + "gatewayclasses.yaml", gateway + "backendtlspolicies.yaml"}}
	if !testing.Short() {
		pages["gateway.md"], pages["kubernetes.md"] = []string{gatewayAPI(t, "v1.6.3") + "/experimental"}, []string{newestKubernetes(t)}
	}
	h.Write(t, dir+"/mdx.js", h.Read(t, "testdata/mdx.js"))
	for name, paths := range pages {
		h.Write(t, dir+"/"+name, render(t, false, paths...))
		h.Run(t, dir, "node", "mdx.js", name)
	}
	h.Contains(t, h.Read(t, dir, "own.md.html"),
		"<h1>A <b>title</b></h1>",
		`<p>import fs from "fs"</p>`,
		`<p>export const {minutes} = <template> & {/* a */} *b* _c_ !<a href="https://example.com/%7Be%7D_%28f%29?g&copy;">d</a> me<span></span>@example.com</p>`,
		"{one} <code>{two}</code> [three](javascript:alert(1))", "<li>import four</li>", "<li></li></li>",
		"<pre><code>timer: {5m} | <b>\n  ```\n</code></pre>", "<p>===</p>",
		"<td><script>window.ran = 1</script> a | b <code>c</code> [d](e)<br></br><br></br># f</td>",
		"<code>self.most < 7 || self.least < 7</code>",
		`<td>An order {of} <things>. See <a href="https://example.com/a_b">https://example.com/a_b</a>.<ul><li><code>a|b</code></li><li>c</li></ul>`+
			"<pre>if (a) {<br></br>\u00a0\u00a0b | c<br></br>}</pre></td>",
		"GET /orders/{id}</h4>",
	)
}
