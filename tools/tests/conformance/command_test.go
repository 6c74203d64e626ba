package conformance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// These are the cases in which upstream's output would not compile.
func TestOutputCompiles(t *testing.T) {
	dir := t.TempDir()
	h.NewModule(t, dir, "m")
	h.Extract(t, `
-- v1/doc.go --
// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.v1
package orders
-- v1/types.go --
package orders

var Definitions = GetOpenAPIDefinitions

type Generated struct{}

type Handwritten struct{}

func (Handwritten) OpenAPIModelName() string { return "mine" }
-- plain/types.go --
package plain

// +k8s:openapi-gen=true
type A struct{ B string }
`, dir)
	for out, input := range map[string]string{"v1": "./v1", "my-api.v2": "./plain", "spec": "./plain", "func": "./plain"} {
		h.Run(t, dir, h.Latest.Ours(t), "--output-dir", out, "--output-pkg", "m/"+out, "--output-model-name-file", "names.go", "-r", os.DevNull, input)
	}
	h.Run(t, dir, "go", "vet", "./...")
	h.Contains(t, h.Read(t, dir, "my-api.v2/generated.openapi.go"), "\npackage my_api_v2\n")
	if names := h.Read(t, dir, "v1/names.go"); !strings.Contains(names, "Generated") || strings.Contains(names, "Handwritten") {
		t.Errorf("wrong model names:\n%s", names)
	}
}

func TestFailureWritesNothing(t *testing.T) {
	for name, c := range map[string]struct{ files, want string }{
		"syntax":      {"-- a/b.go --\npackage a\n\nfunc f() {\n\tif {\n}\n", "a/b.go:4: syntax error"},
		"bad imports": {"-- a/b.go --\npackage a\n\nimport fmt\n", "a/b.go:3: syntax error"},
		"missing dep": {"-- a/b.go --\npackage a\n\nimport \"m/gone\"\n\ntype B struct{ C gone.C }\n", "a/b.go:5: the type of B.C doesn't resolve: the import m/gone was not found"},
		"cycle":       {"-- a/b.go --\npackage a\n\nimport _ \"m/out\"\n-- out/doc.go --\npackage out\n", "an import cycle"},
		"strict":      {"-- a/b.go --\npackage a\n\ntype B struct{ c string }\n", "a/b.go:3: warning: the schema lists B.c"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			h.Extract(t, c.files+`-- go.mod --
module m

go 1.24
-- a/doc.go --
// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.a
package a

type A struct{}
-- out/out.txt --
as it was
`, dir)
			_, stderr, err := h.Try(dir, nil, h.Latest.Ours(t), "--strict", "--output-dir", "out", "--output-pkg", "m/out",
				"--output-file", "out.txt", "--output-model-name-file", "names.go", "./a")
			h.Contains(t, stderr, c.want)
			h.Same(t, "the old output", h.Read(t, dir, "out/out.txt"), "as it was\n")
			if _, missing := os.Stat(filepath.Join(dir, "a/names.go")); err == nil || missing == nil {
				t.Errorf("the run succeeded, or wrote model names: %v", err)
			}
		})
	}
}

func TestInstallsWithGoGetTool(t *testing.T) {
	dir := t.TempDir()
	h.Extract(t, "-- go.mod --\nmodule m\n\ngo 1.25\n-- a/a.go --\npackage a\n\n// +k8s:openapi-gen=true\ntype A struct{ B string }\n", dir)
	h.Run(t, dir, "go", "mod", "edit", "-require="+h.Module+"@v0.0.0", "-replace="+h.Module+"="+h.Path())
	// An empty proxy goes first, so that no real one is asked about this unpublished module.
	proxies := "GOPROXY=file://" + t.TempDir() + "," + strings.TrimSpace(h.Run(t, dir, "go", "env", "GOPROXY"))
	_, _, err := h.Try(dir, []string{proxies}, "go", "get", "-tool", h.Module+"/tools/openapi-gen@v0.0.0")
	h.Check(t, err)
	report := h.Run(t, dir, "go", "tool", "openapi-gen", "--output-dir", "a", "--output-pkg", "m/a", "./...")
	h.Same(t, "the report", report, "API rule violation: names_match,m/a,A,B\n")
	h.Contains(t, h.Read(t, dir, "a/generated.openapi.go"), `"m/a.A": schema_m_a_A(ref)`)
}

// The checks ask the linked kube-openapi what it does, so their tests must pass at both ends.
func TestUnitTestsPassAtLatest(t *testing.T) {
	h.Run(t, h.Latest.Dir, "go", "test", h.Module+"/tools/internal/openapi/check", h.Module+"/tools/internal/document")
}
