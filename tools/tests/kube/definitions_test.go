package kube

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/definitions"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/compact"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func (tr *tree) definitions(t *testing.T, program, importPath string, inputs ...string) (definitions.Output, error) {
	t.Helper()
	target := checks.Target{Target: job.Target{ImportPath: importPath, Packages: inputs}, Runs: []job.Run{builtIn("openapi")}}
	b := runTarget(t, tr.stubs, target, func(string) string { return program })
	if b.err != nil {
		return definitions.Output{}, b.err
	}
	return definitions.Read(&b.plans[0], b.results[0])
}

func (tr *tree) sameDefinitions(t *testing.T, program, importPath string, inputs []string) string {
	t.Helper()
	want := h.Generate(t, program, tr.dir, importPath, inputs...)
	got, err := tr.definitions(t, program, importPath, inputs...)
	h.Check(t, err)
	h.Same(t, importPath, got.Definitions, want.Definitions)
	h.Same(t, importPath+" report", got.Report, want.Report)
	return got.Definitions
}

// The cases are the ways in which a reduced package can differ from the real one.
func TestUpstreamEngineOnCases(t *testing.T) {
	dir := t.TempDir()
	h.NewModule(t, dir, h.Fixtures)
	cases := slices.DeleteFunc(h.ExtractCases(t, dir), func(c h.Case) bool { return c.CommandOnly || c.Since > h.V37.Minor })
	var inputs []string
	for _, c := range cases {
		inputs = append(inputs, c.Inputs...)
	}
	tr := load(t, dir, inputs...)
	for _, c := range cases {
		h.Contains(t, tr.sameDefinitions(t, h.V37.Upstream(t), h.Fixtures+"/"+c.Name+"/out", c.Inputs), c.Want...)
	}
}

const namedAPI = `
-- api/doc.go --
// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.api
package api
-- api/types.go --
package api

func (Order) unrelated() {
}

type Order struct {
	ID    string   ` + "`json:\"id\"`" + `
	Lines []string ` + "`json:\"lines\"`" + `
	// +k8s:validation:minimum=1
	Count int32 ` + "`json:\"count\"`" + `
}
`

func TestUpstreamEngineNamesAndViolations(t *testing.T) {
	dir, program := t.TempDir(), h.V37.Upstream(t)
	h.NewModule(t, dir, "example.com/m")
	h.Extract(t, namedAPI, dir)
	inputs := []string{"example.com/m/api", "k8s.io/apimachinery/pkg/apis/meta/v1"}
	got, err := load(t, dir, "./api").definitions(t, program, inputs[0], inputs...)
	h.Check(t, err)
	want := h.Generate(t, program, dir, inputs[0], append(inputs, "--output-model-name-file=names.go", "--readonly-pkg="+inputs[1])...)
	h.Same(t, "the definitions", got.Definitions, want.Definitions)
	h.Same(t, "the model names", got.ModelNames, h.Read(t, dir, "api/names.go"))
	h.Same(t, "our violations", fmt.Sprint(got.Found.Scope, len(got.Found.Entries), got.Found.Entries[0].At), "[example.com/m/api] 1 api/types.go:8")
}

// Each module is at v0.30's own version, gengo included.
func TestUpstreamEngineOnKubernetes30(t *testing.T) {
	h.SkipIfShort(t)
	dir := h.OldModule(t, "v0.30.0")
	program := filepath.Join(t.TempDir(), "openapi-gen")
	h.Run(t, dir, "go", "build", "-o", program, "k8s.io/kube-openapi/cmd/openapi-gen")
	h.Extract(t, namedAPI, dir)
	patterns := append(slices.Clone(h.AllOfKubernetes), "./api")
	tr := load(t, dir, patterns...)
	text := tr.sameDefinitions(t, program, "example.com/old/out", strings.Fields(h.Run(t, dir, "go", append([]string{"list"}, patterns...)...)))
	compacted, err := compact.File([]byte(text))
	if h.Check(t, err); len(compacted) >= len(text) {
		t.Errorf("the compact form has %d bytes, of %d", len(compacted), len(text))
	}
	_, err = tr.definitions(t, program, "example.com/old/api", "example.com/old/api")
	h.Contains(t, fmt.Sprint(err), "api/doc.go:2: your openapi-gen is too old")
}
