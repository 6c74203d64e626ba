// Package published tries the documents and JSON Schemas of CRDs beside a real API server.
package published

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/published"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const cakes = "testdata/cakes.yaml"

// An installation is a real server with some CRDs.
type installation struct {
	*h.Cluster
	// random is the file of the random CRDs that it took, and gateway those of Gateway API.
	random  string
	gateway []string
	// apimachinery is the JSON of meta/v1's definitions, at the server's version.
	apimachinery string
}

func (in *installation) files() []string { return append([]string{cakes, in.random}, in.gateway...) }

func TestBesideTheServer(t *testing.T) {
	in := &installation{Cluster: h.StartCluster(t), random: filepath.Join(t.TempDir(), "random.yaml")}
	for _, name := range []string{"gateways", "httproutes", "referencegrants"} {
		in.gateway = append(in.gateway, h.ModuleDir(t, "sigs.k8s.io/gateway-api@v1.6.3")+"/config/crd/standard/gateway.networking.k8s.io_"+name+".yaml")
	}
	for _, file := range append([]string{cakes}, in.gateway...) {
		path, err := filepath.Abs(file)
		h.Check(t, err)
		in.Eventually(t, "create", "-f", path)
	}
	var taken []string
	seeds := h.Seeds(60, 200)
	for seed := range seeds {
		if crd := api.JSON(newChooser(seed).crd(fmt.Sprint("Seed", seed), fmt.Sprintf("seed%ds", seed))); in.Create(t, h.CRDs, crd, false) == "" {
			taken = append(taken, crd)
		}
	}
	if t.Logf("the server takes %d of %d CRDs", len(taken), seeds); len(taken) < seeds/3 {
		t.Fatal("that is too few")
	}
	h.Write(t, in.random, strings.Join(taken, "\n---\n"))
	in.apimachinery = metaDefinitions(t, "v0.34.3")

	t.Run("3.0", in.testOpenAPI3)
	t.Run("2.0", in.testSwagger)
	t.Run("valid", in.testDocumentsAreValid)
	t.Run("TypeScript", in.testTypeScript)
	t.Run("JSON Schemas", in.testJSONSchemas)
	t.Run("JSON Schemas of its own kinds", in.testBuiltInKinds)
}

// metaDefinitions does what //rules/private/apimachinery does.
func metaDefinitions(t *testing.T, version string) string {
	dir := t.TempDir()
	h.Write(t, dir+"/go.mod", "module example.com/meta\n\ngo 1.26.0\n\nrequire k8s.io/apimachinery "+version+"\n")
	h.Write(t, dir+"/meta.go", "package meta\n\nimport (\n\t_ \"k8s.io/apimachinery/pkg/apis/meta/v1\"\n\t_ \"k8s.io/kube-openapi/pkg/common\"\n)\n")
	h.Run(t, dir, "go", "mod", "tidy")
	h.Check(t, os.Mkdir(dir+"/openapi", 0o755))
	h.Write(t, dir+"/openapi/definitions.go", h.Generate(t, h.V37.Ours(t), dir, "example.com/meta/openapi", "k8s.io/apimachinery/pkg/apis/meta/v1").Definitions)
	return api.JSON(h.Dump(t, dir, "example.com/meta/openapi").Schemas)
}

func decode(t *testing.T, text string) object {
	t.Helper()
	value, err := document.Decode([]byte(text))
	h.Check(t, err)
	return value
}

// document returns the JSON of an openapi_spec.
func (in *installation) document(t *testing.T, o document.Options, files ...string) string {
	t.Helper()
	var apimachinery object
	if o.Paths {
		apimachinery = decode(t, in.apimachinery)
	}
	libraries, err := published.Libraries(nil, files, apimachinery, o)
	h.Check(t, err)
	root, err := document.FromDefinitions(libraries, &document.Base{Root: object{}}, o)
	h.Check(t, err)
	data, err := document.Render(root, "document.json")
	h.Check(t, err)
	return string(data)
}
