package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// TestNewestKubernetes upgrades an example as its user would.
func TestNewestKubernetes(t *testing.T) {
	h.SkipIfShort(t)
	const pkg, label = "api/cache/v1alpha1", "api/cache/v1alpha1:v1alpha1_openapi"
	goroot, _, err := h.Try(t.TempDir(), []string{"GOTOOLCHAIN=" + h.NewestGo}, "go", "env", "GOROOT")
	h.Check(t, err)
	t.Setenv("PATH", filepath.Join(strings.TrimSpace(goroot), "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	w := h.CopyExample(t, "basic")
	h.Write(t, w.Path(".bazelrc"), "common --experimental_output_paths=strip\n") // compiles this Go's standard library once
	h.Run(t, w.Dir, "sh", "-c", "go get k8s.io/api@v0.38.0 k8s.io/apimachinery@v0.38.0 && go mod tidy")
	w.Run(t, "test", "//...")
	want := h.Generate(t, h.V38.Upstream(t), w.Dir, "example.com/basic/"+pkg, "./"+pkg)
	h.Same(t, "the definitions", w.Generated(t, label, definitionsFile), want.Definitions)

	// Without its test, the module has only types, and tidying drops kube-openapi. go_deps takes the one that they ask for.
	h.Check(t, os.Remove(w.Path(pkg, "openapi_test.go")))
	h.Write(t, w.Path("api/BUILD.bazel"), "# gazelle:openapi_references include\n")
	h.Run(t, w.Dir, "go", "mod", "tidy")
	w.Edit(t, "MODULE.bazel", `, "io_k8s_kube_openapi"`, "")
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "build", "//api/...")
	withoutLine := w.Generated(t, label, definitionsFile)

	const addLine = "go mod edit -tool k8s.io/kube-openapi/cmd/openapi-gen && go mod tidy"
	h.Contains(t, h.Read(t, h.Path("README.md")), addLine)
	h.Run(t, w.Dir, "sh", "-c", addLine)
	w.Run(t, "build", "//api/...")
	h.Same(t, "the definitions without a tool line", withoutLine, w.Generated(t, label, definitionsFile))
	_, fields, _ := strings.Cut(withoutLine, "func schema_pkg_apis_meta_v1_FieldsV1(")
	if fields, _, _ = strings.Cut(fields, "\n}\n"); fields == "" || strings.Contains(fields, "Properties") {
		t.Errorf("FieldsV1 is:\n%s", fields)
	}
}

// TestChosenVersions upgrades each example to the versions that tools/check --newest has found. That also puts
// the Go that they need on PATH, and has tools/bazel serve the newest Gazelle and rules_go.
func TestChosenVersions(t *testing.T) {
	release, openAPI, controllerTools := os.Getenv("CODE_GENERATOR"), os.Getenv("KUBE_OPENAPI"), os.Getenv("CONTROLLER_TOOLS")
	if release == "" || openAPI == "" || controllerTools == "" {
		t.Skip("tools/check --newest runs this")
	}
	newest := map[string]string{
		"k8s.io/api": release, "k8s.io/apimachinery": release, "k8s.io/client-go/...": release, "k8s.io/code-generator": release,
		"k8s.io/kube-openapi": openAPI, "sigs.k8s.io/controller-tools": controllerTools,
	}
	// One workspace fetches each module once.
	w := h.NewWorkspace(t)
	for _, example := range []string{"basic", "generators", "monorepo", "operator", "swagger"} {
		t.Run(example, func(t *testing.T) {
			h.Copy(t, h.Path("examples", example), w.Dir)
			defer w.Empty(t)
			w.Edit(t, "MODULE.bazel", `"../..`, `"`+h.Path())
			var get []string
			for module, version := range newest {
				if strings.Contains(h.Read(t, w.Dir, "go.mod"), strings.TrimSuffix(module, "/...")+" v") {
					get = append(get, module+"@"+version)
				}
			}
			if get != nil {
				goGet(t, w, get)
			}
			w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
			if example == "operator" {
				// Its CRD has Kubernetes' own types, which change. Its user would accept that.
				w.Run(t, "run", "//config:compatibility_test_accept")
				w.Run(t, "run", "//config:shipped_write")
			}
			buildAndTest(t, w)
		})
	}
	t.Run("every generator", func(t *testing.T) {
		widgets := newWidgets(t, w, true, append(kubernetes(release), "k8s.io/kube-openapi@"+openAPI)...)
		widgets.generateBuildFiles(t)
		widgets.testBesideUpstream(t)
	})
}
