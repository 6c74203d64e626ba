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
		h.Run(t, dir, h.V37.Ours(t), "--output-dir", out, "--output-pkg", "m/"+out, "--output-model-name-file", "names.go", "-r", os.DevNull, input)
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
			_, stderr, err := h.Try(dir, nil, h.V37.Ours(t), "--strict", "--output-dir", "out", "--output-pkg", "m/out",
				"--output-file", "out.txt", "--output-model-name-file", "names.go", "./a")
			h.Contains(t, stderr, c.want)
			h.Same(t, "the old output", h.Read(t, dir, "out/out.txt"), "as it was\n")
			if _, missing := os.Stat(filepath.Join(dir, "a/names.go")); err == nil || missing == nil {
				t.Errorf("the run succeeded, or wrote model names: %v", err)
			}
		})
	}
}

func TestInstallsAsTheManualSays(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "shop")
	h.Extract(t, "-- go.mod --\nmodule example.com/shop\n\ngo 1.25\n-- api/a.go --\npackage api\n\n// +k8s:openapi-gen=true\ntype A struct{ B string }\n", dir)
	h.Check(t, os.Symlink(h.Path(), filepath.Join(parent, "rules_go_openapi")))
	_, section, _ := strings.Cut(h.Read(t, h.Path("docs/plain-go.md")), "## The command")
	report := h.Run(t, dir, "bash", "-ec", h.CodeBlocks(section, "sh")[0])
	h.Same(t, "the report", report, "API rule violation: names_match,example.com/shop/api,A,B\n")
	h.Contains(t, h.Read(t, dir, "pkg/openapi/generated.openapi.go"), `"example.com/shop/api.A": schema_examplecom_shop_api_A(ref)`)
}

func TestBadArguments(t *testing.T) {
	dir := t.TempDir()
	h.Extract(t, "-- go.mod --\nmodule m\n\ngo 1.24\n-- a/a.go --\npackage a\n\n// +k8s:openapi-gen=true\ntype A struct{ B []uint8 }\n", dir)
	for args, want := range map[string]string{
		"a/a.go":                           "a/a.go: this is a file, but the arguments are packages\n  name its package instead: ./a",
		"./a --references=all":             "must be allow, link, include or require",
		"./a --warning=bytes=off":          `"bytes" is not the code of a warning`,
		"./a --warning=byte-slice=fatal":   `"fatal" is not a level`,
		"./a --warning=byte-slice=error":   "a/a.go:4: warning: encoding/json writes the []uint8 of A.B as base64",
		"./a --strict --warning=all=error": "[null-value]",
	} {
		_, stderr, err := h.Try(dir, nil, h.V37.Ours(t), append([]string{"--output-dir", "out", "--output-pkg", "m/out"}, strings.Fields(args)...)...)
		if h.Contains(t, stderr, want); err == nil {
			t.Errorf("%s passed", args)
		}
	}
	h.Contains(t, h.Generate(t, h.V37.Ours(t), dir, "m/out", "--strict", "./a").Stderr, "[byte-slice]")
}

// The checks ask the linked kube-openapi what it does, so their tests must pass with each.
func TestUnitTestsPass(t *testing.T) {
	atEachVersion(t, func(t *testing.T, v h.Version) {
		h.Run(t, v.BuildModule(t), "go", "test", "-vet=off", h.Module+"/tools/internal/openapi/check", h.Module+"/tools/internal/openapi/upstream")
	})
}
