package kube

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/samples"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	yamlfiles "github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func TestSamples(t *testing.T) {
	crds, _, err := crdset.Read([]crdset.Source{{Inputs: []yamlfiles.Input{{Name: "crds", Path: h.Path("examples/operator/charts/cache/crds")}}}})
	h.Check(t, err)
	const good = "apiVersion: cache.example.com/v1\nkind: Cache\nmetadata:\n  name: a\nspec:\n  eviction: LRU\n"
	const secret, marked = "apiVersion: v1\nkind: Secret\n", "# +openapi:refused=must not exceed\n"
	const flow = "{apiVersion: cache.example.com/v1, kind: Cache, metadata: {name: a}, spec: {eviction: LRU}}"
	for text, want := range map[string]string{
		good + "---\n" + secret + "---\n- op: add\n":                                          "1 judged, 2 of other kinds passed over: 1 Secret, 1 without a kind <nil>",
		marked + "---\n" + good + "  minReady: 4\n---\n" + good:                               "2 judged, 0 of other kinds passed over <nil>",
		good + "  minReady: 4 " + marked:                                                      "<nil>",
		secret + "---\n" + good + "  replica: 4\n":                                            `a.yaml:10: the server refuses Cache a: strict decoding error: unknown field "spec.replica"`,
		"\n# One.\n" + good + "  replicas: 10\n":                                              "a.yaml:9: the server refuses Cache a: spec.replicas: Invalid value: 10",
		good + "  minReady: 4\n":                                                              "a.yaml:5: the server refuses Cache a: spec: Invalid value",
		strings.Replace(good, "name: a", "name: no", 1):                                       "a.yaml:3: the server refuses Cache no: ",
		strings.Replace(good, "/v1", "/v3", 1):                                                `a.yaml:1: the server refuses Cache a: no matches for kind "Cache" in version`,
		"kind: List\nitems:\n- " + strings.ReplaceAll(good, "\n", "\n  ") + "  replicas: 0\n": "a.yaml:9: the server refuses",
		marked + good:                                               "a.yaml:2: Cache a must be refused, but the server takes it",
		marked + good + "  replicas: 10\n":                          `is refused, but not with "must not exceed"`,
		good + "---\n" + marked + secret:                            "a.yaml:9: this must be refused, but no CRD has the kind Secret",
		marked + "kind: List\nitems: [" + flow + "]":                "a.yaml:1: this comment belongs to no object",
		good + "---\n" + marked + "---\n" + good:                    "a.yaml:8: this comment belongs to no object",
		"# +openapi:refused: less\n" + good:                         "a.yaml:1: this comment is malformed",
		good + "---\n" + strings.Replace(good, "Cache", "Cahce", 1): "a.yaml:8: this is in the group of a CRD, but its apiVersion and kind name none\n  write kind: Cache",
		good + "---\n" + strings.Replace(good, "/v1", "", 1):        "write apiVersion: cache.example.com/<version>",
		good + "---\n" + strings.Replace(good, "Cache", "Queue", 1): "1 judged, 1 of other kinds passed over: 1 Queue.cache.example.com <nil>",
		flow: "1 judged, 0 of other kinds passed over <nil>",
		`{"apiVersion": "cache.example.com/v1", "kind": "Cache", "metadata": {"name": "a"}, "spec": {"eviction": "LRU", "minReady": 1.0}}`: "<nil>",
		"kind: List\nitems:\n- &a " + flow + "\n- {<<: *a, spec: {eviction: LRU, replicas: 10}}":                                           "a.yaml:4: the server refuses Cache a: spec.replicas",
		good + "  note: " + strings.Repeat("a", 3<<20):                                                                                     "request entity too large",
		secret: "nothing was judged\n  list samples of Cache.cache.example.com",
	} {
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\r\n")} {
			path := t.TempDir() + "/a.yaml"
			h.Write(t, path, saved)
			var summary string
			objects, _, err := samples.Read(yamlfiles.Input{Name: "a.yaml", Path: path})
			if err == nil {
				summary, err = samples.Judge(h.ServerProgram(t), crds, objects)
			}
			h.Contains(t, fmt.Sprint(summary, " ", err), want)
		}
	}
}
