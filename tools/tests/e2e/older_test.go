package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// TestOlderKubernetes follows the manual's steps for the upstream engine.
func TestOlderKubernetes(t *testing.T) {
	h.SkipIfShort(t)
	w := h.NewWorkspace(t)
	setUp(t, w, useCheckout())
	h.Extract(t, h.Read(t, "../testdata/older.txtar"), w.Dir)
	follow(t, w, h.Read(t, h.Path("docs/versions.md")))
	upstream := filepath.Join(t.TempDir(), "openapi-gen")
	h.Run(t, w.Dir, "go", "build", "-o", upstream, openAPIGen)
	checkUpstreamEngine(t, w, upstream)
}

// testUpstreamEngine is the same project on today's Kubernetes, which needs no compile of its own.
func testUpstreamEngine(t *testing.T, w *h.Workspace) {
	w.Empty(t)
	setUp(t, w, useCheckout())
	h.Extract(t, h.Read(t, "../testdata/older.txtar"), w.Dir)
	useOperatorModules(t, w, "example.com/older", openAPIGen)
	h.Run(t, w.Dir, "go", "mod", "tidy")
	// Without the second flag, Bazel compiles the tools again.
	h.Write(t, w.Path(".bazelrc"), "common --@rules_go_openapi//rules:engine=upstream --incompatible_exclude_starlark_flags_from_exec_config\n")
	checkUpstreamEngine(t, w, h.V37.Upstream(t))
}

const openAPIGen = "k8s.io/kube-openapi/cmd/openapi-gen"

func checkUpstreamEngine(t *testing.T, w *h.Workspace, upstream string) {
	const label = "api/v1:api_openapi"
	w.Run(t, "mod", "tidy")
	w.Run(t, "run", "//:gazelle")
	out := w.Fail(t, "build", "//"+label)
	h.Contains(t, out, "api/v1/types.go:11: API rule violation: list_type_missing")
	runFix(t, w, out, "//"+label+"_accept")
	want := h.Generate(t, upstream, w.Dir, "example.com/older/api/v1", "./api/v1")
	w.Run(t, "run", "//"+label+"_write")
	h.Same(t, "the definitions", h.Read(t, w.Dir, "api/v1", definitionsFile), want.Definitions)
	h.Same(t, "the violations", h.Read(t, w.Dir, "api/known.list"), want.Report)
	h.Contains(t, w.Run(t, "test", "//..."), "//apply:apply_test")
	h.Contains(t, h.Read(t, w.Dir, "bazel-bin/spec/swagger.json"), `"minimum": 1`)
	if programs := w.Run(t, "cquery", "--incompatible_exclude_starlark_flags_from_exec_config", "deps(//...)"); strings.Contains(programs, "//tools/internal/openapi/upstream") {
		t.Error("the built-in engine is a dependency")
	}

	for _, c := range []struct{ file, old, replacement, want string }{
		{"api/v1/types.go", "minimum=1", "minimum=one", "api/v1/types.go:10: openapi-gen: OpenAPI code generation error"},
		{"api/v1/BUILD.bazel", "write_back = True", `references = "include", strict = True`, "engine=upstream can't honour references or strict"},
		{"go.mod", "tool " + openAPIGen, "", "run: go mod edit -tool " + openAPIGen},
	} {
		undo := w.Edit(t, c.file, c.old, c.replacement)
		h.Contains(t, w.Fail(t, "build", "//"+label), c.want)
		undo()
	}
}
