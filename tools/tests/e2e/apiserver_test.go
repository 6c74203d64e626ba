package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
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

	// The example's apimachinery is newer than the server, so it has more parameters. tools/tests/published compares all.
	ours, err := document.Decode([]byte(h.Read(t, w.Dir, "bazel-bin/config/openapi.json")))
	h.Check(t, err)
	for _, version := range []string{"v1", "v1alpha1"} {
		theirs, err := document.Decode([]byte(k.Eventually(t, "get", "--raw", "/openapi/v3/apis/cache.example.com/"+version)))
		h.Check(t, err)
		for _, path := range [][]string{
			{"components", "schemas", "com.example.cache." + version + ".Cache"},
			{"components", "schemas", "com.example.cache." + version + ".CacheList"},
			{"components", "schemas", "io.k8s.apimachinery.pkg.apis.meta.v1.Preconditions"},
			{"paths", "/apis/cache.example.com/" + version + "/namespaces/{namespace}/caches/{name}", "get"},
		} {
			if want := document.Get[document.Object](theirs, path...); want == nil {
				t.Errorf("the server lacks %v", path)
			} else {
				h.Same(t, fmt.Sprint(path), api.JSON(document.Get[any](ours, path...)), api.JSON(want))
			}
		}
	}
}
