// Package documents tries the comparison, the reference and upstream's style on real APIs.
package documents

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func clusterAPI(t *testing.T, version string) string {
	return h.ModuleDir(t, "sigs.k8s.io/cluster-api@"+version) + "/config/crd/bases"
}

// kubernetes returns a whole swagger.json of Kubernetes.
func kubernetes(t *testing.T) string {
	return strings.TrimSpace(h.Run(t, h.V37.Dir, "go", "list", "-m", "-f", "{{.Dir}}", "k8s.io/kube-openapi")) + "/pkg/schemaconv/testdata/swagger.json"
}

func TestKServesSwagger(t *testing.T) {
	const api = "github.com/kserve/kserve/pkg/apis/serving/"
	folder := strings.TrimSpace(h.Run(t, h.Path("tools/tests/projects/kserve"), "go", "list", "-f", "{{.Dir}}", api+"v1beta1"))
	shipped := h.Read(t, folder, "swagger.json")
	// Only the definitions are compiled. The rest of their package would bring in client-go, Istio and Knative.
	dir := t.TempDir()
	h.NewModule(t, dir, "example.com/kserve")
	h.Write(t, dir+"/definitions.go", h.Read(t, folder, "openapi_generated.go"))
	base := &document.Base{Root: document.Object{"info": document.Object{"description": "Python SDK for KServe"}}}
	root, err := document.FromDefinitions([]document.Library{h.Dump(t, dir, "example.com/kserve")}, base, document.Options{
		OpenAPI: "2.0", Title: "KServe", Version: "v0.1", AllowDangling: true, UpstreamStyle: true, Rename: [][2]string{
			{api, ""}, {"knative.dev/pkg/apis/duck/v1.", "knative/"}, {"knative.dev/pkg/apis.", "knative/"}, {"k8s.io/api/core/", ""},
			{"k8s.io/apimachinery/pkg/apis/meta/", ""}, {"k8s.io/apimachinery/pkg/api/", ""}, {"/", "."},
		},
	})
	h.Check(t, err)
	got, err := base.RenderAsUpstream(root)
	h.Check(t, err)
	h.Same(t, "swagger.json", string(got), shipped)

	root["info"].(document.Object)["flavor"] = "A key that kube-openapi doesn't know."
	_, err = base.RenderAsUpstream(root)
	h.Contains(t, fmt.Sprint(err), "would drop or change /info/flavor")
}
