package documents

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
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

const awkward = "testdata/awkward.yaml"

func render(t *testing.T, asHTML bool, paths ...string) string {
	t.Helper()
	a, err := api.Read(paths...)
	h.Check(t, err)
	page, err := reference.Render(a, "A <b>title</b>", asHTML)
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

func TestDescriptionsStayText(t *testing.T) {
	h.Contains(t, render(t, false, awkward), "| &lt;script&gt;window.ran = 1&lt;/script&gt; a \\| b \\`c\\` \\[d\\](e)<br><br>\\# f |\n")
	b := openPage(t, render(t, true, awkward))
	b.expect(`window.ran + " " + document.getElementById("x.io.v1.Odd.spec.note").querySelector(".text").textContent`, "undefined <script>window.ran = 1</script> a | b `c` [d](e)\n\n# f")

	// A nested field is opened by its anchor.
	b.press("/", "i", "n", "n", "e", "r", "Enter")
	b.expect(`location.hash + " " + document.activeElement.checkVisibility()`, "#x.io.v1.Odd.spec.a~2eb~20c.inner true")
}

func TestAnchorsLeadSomewhere(t *testing.T) {
	for _, asHTML := range []bool{true, false} {
		page, ids := render(t, asHTML, kubernetes(t), clusterAPI(t, "v1.8.0"), awkward), map[string]int{"top": 1}
		for _, m := range regexp.MustCompile(` id="([^"]+)"`).FindAllStringSubmatch(page, -1) {
			if ids[m[1]]++; ids[m[1]] > 1 {
				t.Errorf("%s is there twice", m[1])
			}
		}
		links := regexp.MustCompile(`(?:href="|[^\\]\]\()#([^")]+)`).FindAllStringSubmatch(page, -1)
		if len(links) < 1000 || slices.ContainsFunc(links, func(m []string) bool { return ids[m[1]] == 0 }) {
			t.Errorf("of %d links, some lead nowhere", len(links))
		}
	}
}

func TestReadingKubernetes(t *testing.T) {
	b := openPage(t, render(t, true, kubernetes(t)))
	b.press(strings.Split("/deployment spec", "")...)
	b.press("ArrowDown", "ArrowUp")
	b.expect(`document.querySelector("#results li a").hash`, "#apps.v1.Deployment.spec")
	b.press("Enter")
	b.expect(`document.activeElement.hash`, "#apps.v1.Deployment.spec")

	// From the field, Tab leads to its type, and then to its fields.
	const field = `document.getElementById("apps.v1.Deployment.spec")`
	b.expect(field+`.querySelector("summary")?.textContent.endsWith("fields of DeploymentSpec")`, "true")
	b.press("Tab", "Tab", "Enter")
	b.expect(field+`.querySelector("details[open]")?.innerText.includes("replicas")`, "true")
	b.eval(field + `.querySelector(".type a").focus()`)
	b.press("Enter")
	b.expect(`location.hash + " " + (Math.abs(document.querySelector(":target").getBoundingClientRect().top) < 200)`, "#io.k8s.api.apps.v1.DeploymentSpec true")

	b.call("Emulation.setDeviceMetricsOverride", document.Object{"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true})
	b.call("Emulation.setEmulatedMedia", document.Object{"features": []any{document.Object{"name": "prefers-color-scheme", "value": "dark"}}})
	b.expect(`document.documentElement.scrollWidth + " " + getComputedStyle(document.body).backgroundColor`, "360 rgb(17, 21, 28)")
	b.expect(`performance.getEntriesByType("resource").length`, "0")
}

// BenchmarkPage gives the time until the page for all of Kubernetes is loaded, and that of its first search.
func BenchmarkPage(b *testing.B) {
	a, err := api.Read(h.ModuleDir(b, "k8s.io/kubernetes@v1.37.2") + "/api/openapi-spec/swagger.json")
	h.Check(b, err)
	page, err := reference.Render(a, "Kubernetes", true)
	h.Check(b, err)
	browser := openPage(b, string(page))
	const search = `(() => { const start = performance.now(); input.value = "pod"; showResults(); return performance.now() - start })()`
	for unit, expression := range map[string]string{"load-ms": `performance.getEntriesByType("navigation")[0].domComplete`, "search-ms": search} {
		value, err := strconv.ParseFloat(browser.eval(expression), 64)
		h.Check(b, err)
		b.ReportMetric(value, unit)
	}
}
