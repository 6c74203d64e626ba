package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func testAPIServer(t *testing.T, w *h.Workspace) {
	k := h.StartCluster(t)
	k.Eventually(t, "apply", "-k", w.Path("config/crd"))
	k.Eventually(t, "apply", "-f", w.Path("charts/cache/crds"), "-f", w.Path("bazel-bin/config/shipped.yaml"), "-f", w.Path("bazel-bin/config/rbac.yaml"))
	h.Contains(t, k.Eventually(t, "get", "crd", "caches.cache.example.com", "-o=jsonpath={.metadata.annotations}"), `"helm.sh/resource-policy":"keep"`)
	k.Eventually(t, "get", "caches")
	create := func(name, spec string) error {
		path := filepath.Join(t.TempDir(), "cache.yaml")
		h.Write(t, path, "{apiVersion: cache.example.com/v1, kind: Cache, metadata: {name: "+name+"}, spec: {eviction: LRU"+spec+"}}")
		_, err := k.Kubectl("create", "-f", path)
		return err
	}
	h.Contains(t, fmt.Sprint(create("first", ", replicas: 10")), "should be less than or equal to 9")
	h.Contains(t, fmt.Sprint(create("first", ", minReady: 4")), "minReady must not exceed replicas")
	h.Contains(t, fmt.Sprint(create(strings.Repeat("n", 53), "")), "metadata.name: Too long")
	h.Check(t, create("first", ""))
	h.Same(t, "the stored object", k.Eventually(t, "get", "cache", "first", "-o=jsonpath={.spec}"), `{"eviction":"LRU","minReady":1,"replicas":3}`)
	// An update through the older version loses nothing.
	older := filepath.Join(t.TempDir(), "older.yaml")
	h.Write(t, older, k.Eventually(t, "get", "caches.v1alpha1.cache.example.com", "first", "-o=yaml"))
	h.Same(t, "the replaced object", k.Eventually(t, "replace", "-f", older, "-o=jsonpath={.spec}"), `{"eviction":"LRU","minReady":1,"replicas":3}`)
	h.Contains(t, k.Eventually(t, "get", "clusterrole", "manager-role", "-o=yaml"), "caches/status")

	for _, version := range []string{"v1", "v1alpha1"} {
		schema := func(text string) string {
			root, err := document.Decode([]byte(text))
			h.Check(t, err)
			s := document.Get[document.Object](root, "components", "schemas", "com.example.cache."+version+".Cache")
			if document.Get[document.Object](s, "properties", "spec") == nil {
				t.Fatalf("%s has no spec in:\n%.2000s", version, text)
			}
			// The server puts its own in place of these three.
			for _, name := range []string{"apiVersion", "kind", "metadata"} {
				document.Get[document.Object](s, "properties")[name] = document.Get[document.Object](s, "properties", name) != nil
			}
			data, err := json.MarshalIndent(s, "", " ")
			h.Check(t, err)
			return string(data)
		}
		h.Same(t, version, schema(h.Read(t, w.Dir, "bazel-bin/config/openapi.json")), schema(k.Eventually(t, "get", "--raw", "/openapi/v3/apis/cache.example.com/"+version)))
	}
}
