package e2e

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/go-openapi/codescan"
	"github.com/go-openapi/loads"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/excerpts"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func TestSwagger(t *testing.T) {
	w := h.CopyExample(t, "swagger")
	w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
	runAll(t, w,
		subtest{"outputs in the manual", func(t *testing.T, w *h.Workspace) {
			w.Run(t, "build", "//server:server_swagger")
			excerpts.CheckOutputs(t, "swagger", w)
		}},
		subtest{"same as the default loader", testSameAsScanner},
		subtest{"errors", testSwaggerErrors},
		subtest{"repeated route", testRepeatedRoute},
		subtest{"routes that nothing imports", testStrayRoutes},
		subtest{"gazelle", testSwaggerGazelle},
	)
	t.Run("second checkout", func(t *testing.T) {
		h.SkipIfShort(t)
		spawns := h.CopyExample(t, "swagger").Spawns(t, "//server:server_swagger")
		for _, s := range spawns {
			if s.Runner != "disk cache hit" {
				t.Errorf("%+v was not a cache hit", s)
			}
		}
		if h.Targets(spawns, "OpenAPIScan") == nil {
			t.Error("there was no scan")
		}
	})
}

func testSameAsScanner(t *testing.T, w *h.Workspace) {
	const terms = `"^example.com/hosting/terms$"`
	for attributes, options := range map[string]codescan.Options{
		"scan_models = True,": {ScanModels: true},
		`go_extensions = False, exclude_tags = ["legal"], write_back = "copy.yaml",`:              {SkipExtensions: true, ExcludeTags: []string{"legal"}},
		`scan_models = True, include_tags = ["deployments"], exclude_packages = [` + terms + "],": {ScanModels: true, IncludeTags: []string{"deployments"}, Exclude: []string{terms[1 : len(terms)-1]}},
	} {
		undo := w.Edit(t, "server/BUILD.bazel", "scan_models = True,", attributes)
		w.Run(t, "build", "//server:all")
		ours := loadSwagger(t, w.Path("bazel-bin/server/swagger.yaml"))
		undo()

		base, err := loads.Spec(w.Path("server/health.yaml"))
		h.Check(t, err)
		options.WorkDir, options.Packages, options.InputSpec = w.Dir, []string{"./server"}, base.Spec()
		theirs, err := codescan.Run(&options)
		h.Check(t, err)
		got, err := json.MarshalIndent(ours, "", " ")
		h.Check(t, err)
		want, err := json.MarshalIndent(theirs, "", " ")
		h.Check(t, err)
		h.Same(t, attributes, string(got), string(want))
		if options.Exclude == nil && options.ScanModels {
			h.Contains(t, string(got), `"DeploymentsConditions": {`, `"TermsConditions": {`, `"format": "date-time"`, `"/healthz"`)
		}
	}
}

func testSwaggerErrors(t *testing.T, w *h.Workspace) {
	for _, c := range []struct{ file, old, replacement, want string }{
		{"deployments/deployments.go", "minimum: 1", "minimum: one", "deployments/deployments.go:16: "},
		{"server/routes.go", "route GET /deployments/{name} deployments readDeployment", "route GET", "server/routes.go:58: "},
		{"server/routes.go", "route GET /deployments/{name}", "route GTE /deployments/{name}", "server/routes.go:58: "},
		{"server/routes.go", "description: The terms.", "description: [unclosed", "server/routes.go:"},
		{"server/routes.go", "swagger:response failure", "swagger:responze failure", "server/routes.go:"},
		{"server/routes.go", "404: failure", "404: nowhere", "server/routes.go:"},
		{"deployments/BUILD.bazel", `deps = ["@io_k8s_api//core/v1:core"],`, "", `deployments/deployments.go:7: import "k8s.io/api/core/v1"`},
		{"server/health.yaml", "/healthz:", "/terms:", "server/health.yaml:5: "},
	} {
		undo := w.Edit(t, c.file, c.old, c.replacement)
		_, stderr, err := w.Try("build", "//server:server_swagger")
		undo()
		if h.Contains(t, stderr, "\n"+c.want); err == nil {
			t.Errorf("%s built", c.replacement)
		}
	}
}

func testRepeatedRoute(t *testing.T, w *h.Workspace) {
	defer w.Edit(t, "server/routes.go", "route PUT /deployments/{name}", "route GET /deployments/{name}")()
	h.Write(t, w.Path("server/other_plan9.go"), "package server\n\n// swagger:route GET /terms legal elsewhere\n// swagger:route PSOT /not built\n")
	defer w.Edit(t, "server/BUILD.bazel", `"routes.go",`, `"routes.go", "other_plan9.go",`)()
	defer func() { h.Check(t, os.Remove(w.Path("server/other_plan9.go"))) }()
	h.Contains(t, w.Run(t, "build", "//server:server_swagger"), "routes.go:73: warning: GET /deployments/{name} is both putDeployment and readDeployment (server/routes.go:58)")
}

func testStrayRoutes(t *testing.T, w *h.Workspace) {
	before := h.Read(t, w.Dir, "server/BUILD.bazel")
	defer h.Write(t, w.Path("server/BUILD.bazel"), before)
	h.Write(t, w.Path("cmd/main.go"), "package main\n\n// swagger:route GET /ping health ping\n//\n// responses:\n//   404: failure\n\nfunc main() {}\n")
	defer func() { h.Check(t, os.RemoveAll(w.Path("cmd"))) }()
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "build", "//server:server_swagger")
	h.Contains(t, h.Read(t, w.Dir, "bazel-bin/server/swagger.yaml"), "/ping:", "/terms:")
}

func testSwaggerGazelle(t *testing.T, w *h.Workspace) {
	before := h.Read(t, w.Dir, "terms/BUILD.bazel")
	undo := w.Edit(t, "terms/terms.go", "\npackage terms", "\n//\n// swagger:meta\npackage terms")
	w.Run(t, "run", "//:gazelle")
	h.Contains(t, w.Fail(t, "build", "//terms:terms_swagger"), "would be empty")
	undoRoute := w.Edit(t, "terms/terms.go", "// Terms is what", "// swagger:route GET /small-print smallPrint\n\n// Terms is what")
	w.Run(t, "build", "//terms:terms_swagger")
	undoRoute()
	w.Edit(t, "terms/BUILD.bazel", "terms_swagger", "renamed")
	w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
	undo()
	w.Run(t, "run", "//:gazelle")
	h.Same(t, "the BUILD file", h.Read(t, w.Dir, "terms/BUILD.bazel"), before)
}
