package e2e

import (
	"fmt"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const wideOutput = `
-- BUILD.bazel --
load("@rules_go_openapi//rules:defs.bzl", "openapi_spec")

# gazelle:openapi_packages //wide/api/...

openapi_spec(name = "document", libraries = [":out_openapi"], out = "wide.json")
-- doc.go --
// +k8s:openapi-gen=true
package out

import "k8s.io/kube-openapi/pkg/validation/spec"

type Own struct{}

var Definitions, OwnDefinition = GetOpenAPIDefinitions(spec.MustCreateRef), schema_examplecom_fixtures_wide_out_Own(nil)
-- out_test.go --
package out

import "testing"

func TestDefinitions(t *testing.T) {
	if len(Definitions) != 17 || Definitions["com.example.g15.Thing"].Schema.Description != "Thing is number 15." || OwnDefinition.Schema.Type[0] != "object" {
		t.Error(Definitions, OwnDefinition)
	}
}
`

// testCompactForm covers just enough packages for the compact form to be compiled.
func testCompactForm(t *testing.T, w *h.Workspace) {
	const label = "wide/out:out_openapi"
	h.Extract(t, wideOutput, w.Path("wide/out"))
	for i := range 16 {
		h.Write(t, w.Path(fmt.Sprint("wide/api/g", i), "doc.go"), fmt.Sprintf(
			"// +k8s:openapi-gen=true\n// +k8s:openapi-model-package=com.example.g%d\npackage g%[1]d\n\n// Thing is number %[1]d.\ntype Thing struct{ A string }\n", i))
	}
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "test", "//wide/out/...", "--test_output=errors")
	h.Contains(t, w.Run(t, "aquery", "mnemonic(GoCompilePkg, //wide/out)"), "zz_generated.compact.go")
	h.Contains(t, h.Read(t, w.Dir, "bazel-bin/wide/out/wide.json"), "Thing is number 15.")
	h.Same(t, "the default output", w.Generated(t, label, definitionsFile), h.Generate(t, h.V37.Ours(t), w.Dir, h.Fixtures+"/wide/out", "./wide/...").Definitions)

	w.Edit(t, "wide/out/BUILD.bazel", `name = "out_openapi",`, `name = "out_openapi", compact = False,`)
	if compile := w.Run(t, "aquery", "mnemonic(GoCompilePkg, //wide/out)"); strings.Contains(compile, "compact.go") || !strings.Contains(compile, definitionsFile) {
		t.Errorf("with compact = False:\n%s", compile)
	}
}
