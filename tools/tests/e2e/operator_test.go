package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/excerpts"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func TestOperator(t *testing.T) {
	w := h.CopyExample(t, "operator")
	if testing.Short() {
		useInstalledYQ(t, w)
	}
	checkExample(t, w)
	runAll(t, w,
		subtest{"outputs in the manual", func(t *testing.T, w *h.Workspace) { excerpts.CheckOutputs(t, "operator", w) }},
		subtest{"API server", testAPIServer},
		subtest{"errors", testOperatorErrors},
		subtest{"a tool by label", testToolByLabel},
		subtest{"a tool for every rule", testToolForEveryRule},
		subtest{"controller-gen's apply configurations", testControllerApply},
		subtest{"options and a header", testOptions},
		subtest{"a generated encoder", testGeneratedEncoder},
		subtest{"a group with a capital", testCapitalGroup},
		subtest{"CRDs written back", testCRDWriteBack},
		subtest{"JSON Schemas written back", testSchemasWriteBack},
		subtest{"a Makefile's yq lines", testMakefile},
		subtest{"a set of other sources", testOtherSources},
		subtest{"what is judged", testWhatIsJudged},
		subtest{"the server's validation", testServersValidation},
		subtest{"RBAC from a main package", testMainPackage},
		subtest{"editor", testClientInEditor},
		subtest{"compatibility", testCompatibility},
		subtest{"against git", testAgainstGit},
		// These replace the files.
		subtest{"sample-controller", testSampleController},
		subtest{"code-generator's apply configurations", testWidgets},
		subtest{"the upstream engine", testUpstreamEngine},
		subtest{"tutorial", testTutorial},
		subtest{"README", testReadme},
	)
}

func testOperatorErrors(t *testing.T, w *h.Workspace) {
	h.Contains(t, h.Read(t, w.Dir, "bazel-bin/config/crds.yaml"), "controller-gen.kubebuilder.io/version: v0.23.0\n")
	for _, c := range []struct{ file, old, replacement, target, want string }{
		{"api/v1/types.go", "Maximum=9", "Maximum=nine", "//config:crds", "api/v1/types.go:28: "},
		{"config/BUILD.bazel", `name = "crds",`, `name = "crds", options = ["maxDesc=0"],`, "//config:crds", "maxDesc"},
		{"api/v1/types.go", "// +genclient\n", "", "//pkg/generated:clients", "+genclient"},
		{"api/v1/types.go", "// +genclient\n", "// +genclient\n// +genclient:nonNamespaced\n", "//pkg/generated:clients", "api/v1/types.go:12: the client of Cache has no namespace"},
		{"api/v1/doc.go", "func Resource(", "func resource(", "//pkg/generated:clients", "func Resource(resource string)"},
		{"MODULE.bazel", ` "io_k8s_client_go",`, "", "//pkg/generated:clients", "go get k8s.io/client-go"},
	} {
		undo := w.Edit(t, c.file, c.old, c.replacement)
		h.Contains(t, w.Fail(t, "build", c.target), c.want)
		undo()
	}
	if actions := w.Run(t, "aquery", `mnemonic("KubeStage", //config:rbac)`); strings.Contains(actions, "client_go") {
		t.Errorf("RBAC waits for client-go:\n%s", actions)
	}
	if actions := w.Run(t, "aquery", `mnemonic("GoCompilePkg", //pkg/generated:clients_listers_api_v1)`); strings.Contains(actions, "fake") {
		t.Errorf("the listers wait for the fakes:\n%s", actions)
	}
}

func testToolByLabel(t *testing.T, w *h.Workspace) {
	w.Run(t, "build", "//config:crds")
	want := strings.ReplaceAll(h.Read(t, w.Dir, "bazel-bin/config/crds.yaml"), "/version: v0.23.0\n", "/version: v0.23.0-ours\n")
	defer w.Edit(t, "config/BUILD.bazel", `name = "crds",`,
		`name = "crds", tool_version = "v0.23.0-ours", tools = {"controller-gen": "@io_k8s_sigs_controller_tools//cmd/controller-gen"},`)()
	w.Run(t, "build", "//config:crds")
	h.Same(t, "the CRD", h.Read(t, w.Dir, "bazel-bin/config/crds.yaml"), want)
}

func testToolForEveryRule(t *testing.T, w *h.Workspace) {
	build := func() string {
		w.Run(t, "build", "//config:crds", "//config:rbac", "//api/v1:api_kube")
		return h.Read(t, w.Dir, "bazel-bin/config/crds.yaml") + h.Read(t, w.Dir, "bazel-bin/config/rbac.yaml") + w.Generated(t, "api/v1:api_kube", "zz_generated.deepcopy.go")
	}
	want := build()
	defer w.Edit(t, "go.mod", "\tsigs.k8s.io/controller-tools/cmd/controller-gen\n", "")()
	h.Contains(t, w.Fail(t, "build", "//config:crds"), "no tool line for controller-gen")
	defer w.Edit(t, "MODULE.bazel", "go_sdk.host()", `go_sdk.host()
tools = use_extension("@rules_go_openapi//rules:extensions.bzl", "tools")
tools.set(name = "controller-gen", label = "@io_k8s_sigs_controller_tools//cmd/controller-gen")`)()
	h.Same(t, "the outputs", build(), want)
}

// testControllerApply takes its target from the manual.
func testControllerApply(t *testing.T, w *h.Workspace) {
	_, section, _ := strings.Cut(h.Read(t, h.Path("docs/clients.md")), "## controller-gen's apply configurations")
	defer w.Edit(t, "api/v1/doc.go", "// +groupName", "// +kubebuilder:ac:generate=true\n// +groupName")()
	defer w.Edit(t, "api/v1/BUILD.bazel", "\ngo_library(", h.CodeBlocks(section, "starlark")[0]+"\ngo_library(")()
	w.Run(t, "build", "//api/v1:all")
	plain := t.TempDir()
	h.Copy(t, w.Dir, plain)
	h.Write(t, filepath.Join(plain, "api/v1/zz_generated.deepcopy.go"), w.Generated(t, "api/v1:api_kube", "zz_generated.deepcopy.go"))
	h.Run(t, plain, h.Tool(t, "controller-gen", "v0.23.0"), "applyconfiguration", "paths=./api/v1")
	h.Run(t, w.Dir, "diff", "-r", "bazel-bin/api/v1/apply_/folder/applyconfiguration", filepath.Join(plain, "api/v1/applyconfiguration"))
}

func testGeneratedEncoder(t *testing.T, w *h.Workspace) {
	h.Extract(t, h.Read(t, "../testdata/encoder.txtar"), w.Dir)
	defer func() { h.Check(t, os.RemoveAll(w.Path("levels"))) }()
	h.Check(t, os.Chmod(w.Path("levels/v1/text.sh"), 0o755))
	w.Run(t, "build", "//levels/v1:crds", "//levels/v1:kube")
	h.Write(t, w.Path("levels/v1/zz_generated.text.go"), w.Generated(t, "levels/v1:kube", "zz_generated.text.go"))
	want := h.Run(t, w.Dir, h.Tool(t, "controller-gen", "v0.23.0"), "crd", "paths=./levels/v1", "output:stdout")
	h.Contains(t, want, "level:\n            type: string")
	h.Same(t, "the CRD", h.Read(t, w.Dir, "bazel-bin/levels/v1/crds.yaml"), want)
}

func testOptions(t *testing.T, w *h.Workspace) {
	h.Write(t, w.Path("config/header.txt"), "\ufeff# Ours, YEAR.\r\n")
	defer w.Edit(t, "config/BUILD.bazel", `name = "crds",`, `name = "crds", options = ["headerFile=config/header.txt", 'year="2019"'],`)()
	defer w.Edit(t, "config/BUILD.bazel", `name = "rbac",`, `name = "rbac", header = "header.txt", options = {"year": '"2020"'},`)()
	w.Run(t, "build", "//config:crds", "//config:rbac")
	h.Contains(t, h.Read(t, w.Dir, "bazel-bin/config/crds.yaml"), "# Ours, 2019.\n---\n")
	h.Contains(t, h.Read(t, w.Dir, "bazel-bin/config/rbac.yaml"), "# Ours, 2020.\n---\n", "name: manager-role")
}

func testCRDWriteBack(t *testing.T, w *h.Workspace) {
	defer w.Edit(t, "config/BUILD.bazel", `name = "crds",`, `name = "crds", write_back = "bases",`)()
	h.Write(t, w.Path("config/bases/kustomization.yaml"), "resources: []\n")
	h.Write(t, w.Path("api/v1/gone.go"), "package v1\n\nimport m \"k8s.io/apimachinery/pkg/apis/meta/v1\"\n\ntype Gone struct {\n\tm.TypeMeta `json:\",inline\"`\n\tm.ObjectMeta `json:\"metadata\"`\n}\n")
	w.Run(t, "run", "//:gazelle")
	h.Contains(t, w.Run(t, "run", "//config:crds_write"), "wrote config/bases/cache.example.com_gones.yaml")
	h.Check(t, os.Remove(w.Path("api/v1/gone.go")))
	w.Run(t, "run", "//:gazelle")

	// This one looks just as generated, but the target didn't write it.
	const own = "config/bases/cache.example.com_owns.yaml"
	h.Write(t, w.Path(own), strings.ReplaceAll(h.Read(t, w.Dir, "config/bases/cache.example.com_gones.yaml"), "gones", "owns"))
	runFix(t, w, w.Fail(t, "test", "//config:crds_write_test", "--test_output=errors"), "//config:crds_write")
	h.Contains(t, w.Fail(t, "test", "//config:crds_write_test", "--test_output=errors"), own+" is no longer generated")
	h.Check(t, os.Remove(w.Path(own)))
	w.Run(t, "test", "//config:crds_write_test")
	h.Same(t, "the folder", h.Run(t, w.Path("config/bases"), "ls"), "cache.example.com_caches.yaml\nkustomization.yaml\n")
	w.Run(t, "build", "//config:crds")
	h.Same(t, "the copy", h.Read(t, w.Dir, "config/bases/cache.example.com_caches.yaml"), h.Read(t, w.Dir, "bazel-bin/config/crds.yaml"))
	h.Check(t, os.RemoveAll(w.Path("config/bases")))
}

func testMainPackage(t *testing.T, w *h.Workspace) {
	h.Write(t, w.Path("cmd/main.go"), "package main\n\n// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=get\n\nfunc main() {}\n")
	before := h.Read(t, w.Dir, "config/BUILD.bazel")
	defer h.Write(t, w.Path("config/BUILD.bazel"), before)
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "build", "//config:rbac")
	h.Contains(t, h.Read(t, w.Dir, "bazel-bin/config/rbac.yaml"), "leases", "caches/status")
	h.Check(t, os.RemoveAll(w.Path("cmd")))
}

// The tools write such a group's folders in lower case.
func testCapitalGroup(t *testing.T, w *h.Workspace) {
	h.Copy(t, w.Path("api/v1"), w.Path("apis/myGroup/v1"))
	h.Check(t, os.Remove(w.Path("apis/myGroup/v1/BUILD.bazel")))
	h.Write(t, w.Path("apis/generated/BUILD.bazel"), "# gazelle:kube_clients //apis/myGroup/...\n")
	defer func() { h.Check(t, os.RemoveAll(w.Path("apis"))) }()
	w.Run(t, "run", "//:gazelle", "--", "apis")
	w.Edit(t, "apis/generated/BUILD.bazel", `name = "clients",`, `name = "clients", with_watch = True,`)
	w.Run(t, "build", "//apis/generated:all")
}

func testClientInEditor(t *testing.T, w *h.Workspace) {
	var resolved []string
	for _, p := range loadAsEditor(t, w, "internal/controller/controller.go") {
		for _, e := range p.Errors {
			t.Error(e)
		}
		for name, object := range p.TypesInfo.Uses {
			if name.Name == "UpdateStatus" {
				resolved = append(resolved, object.Pkg().Path())
			}
		}
	}
	h.Contains(t, strings.Join(resolved, " "), "example.com/operator/pkg/generated/clientset/versioned/typed/api/v1")
}

// testSampleController follows the manual's migration page.
func testSampleController(t *testing.T, w *h.Workspace) {
	h.SkipIfShort(t)
	shipped := h.ModuleDir(t, "k8s.io/sample-controller@v0.37.2")
	module := strings.Replace(h.Read(t, w.Dir, "MODULE.bazel"), `"operator"`, `"sample_controller"`, 1)
	w.Empty(t)
	h.Copy(t, shipped, w.Dir)
	h.Run(t, w.Dir, "sh", "-c", `grep -rlE '^// Code generated .* DO NOT EDIT' . | xargs rm && rm hack/*.sh hack/tools.go && find . -type d -empty -delete`)
	h.Write(t, w.Path("MODULE.bazel"), module)
	_, steps, _ := strings.Cut(h.Read(t, h.Path("docs/migration.md")), "## From kube_codegen.sh")
	steps, _, _ = strings.Cut(steps, "\n## ")
	for _, block := range h.CodeBlocks(steps, "starlark") {
		name, text, _ := strings.Cut(strings.TrimPrefix(block, "# "), "\n")
		h.Write(t, w.Path(name), text)
	}
	// With controller-gen, every module has the operator's version, so client-go is compiled once.
	h.Run(t, w.Dir, "sh", "-ec", h.CodeBlocks(steps, "sh")[0]+"go get -tool sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0")
	w.Run(t, "mod", "tidy")
	w.Run(t, "run", "//:gazelle")
	h.Contains(t, w.Run(t, "test", "//..."), "//:sample-controller_test", "PASSED")
	w.Run(t, "run", "@rules_go_openapi//:go", "--", "mod", "tidy")

	w.Edit(t, "BUILD.bazel", "# gazelle:kube_generate", "# gazelle:openapi_write_back true\n# gazelle:kube_generate")
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "run", "@rules_go_openapi//:write_all")
	h.Run(t, w.Dir, "diff", "-r", "--exclude=BUILD.bazel", "pkg", filepath.Join(shipped, "pkg"))
	w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
	w.Run(t, "test", "//...")
}
