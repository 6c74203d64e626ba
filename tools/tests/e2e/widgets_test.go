package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const widgetsAPI, validatedAPI = "api/shop/v1beta1", "api/checked/v1"

// A widgets is a workspace with testdata/widgets.txtar, on one release of Kubernetes.
type widgets struct {
	*h.Workspace
	// validated is true if it has testdata/validated.txtar too.
	validated bool
	// installed is the release of the tools to compare with, unless those are built from go.mod.
	installed string
}

// extract writes the files, and returns the import paths of the tools that the workspace needs.
func (w widgets) extract(t *testing.T) (tools []string) {
	t.Helper()
	setUp(t, w.Workspace, useCheckout())
	h.Extract(t, h.Read(t, "../testdata/widgets.txtar"), w.Dir)
	names := []string{"applyconfiguration-gen", "client-gen", "deepcopy-gen", "informer-gen", "lister-gen", "prerelease-lifecycle-gen", "register-gen"}
	if w.validated {
		h.Extract(t, h.Read(t, "../testdata/validated.txtar"), w.Dir)
		names = append(names, "validation-gen")
	}
	for _, name := range names {
		tools = append(tools, "k8s.io/code-generator/cmd/"+name)
	}
	return append(tools, openAPIGen)
}

// newWidgets adds a tool line for each generator. get holds the modules' versions, as go get takes them.
func newWidgets(t *testing.T, empty *h.Workspace, validated bool, get ...string) widgets {
	t.Helper()
	w := widgets{Workspace: empty, validated: validated}
	tools := w.extract(t)
	h.Write(t, w.Path("go.mod"), "module example.com/widgets\n\ngo 1.24\n\ntool "+strings.Join(tools, "\ntool ")+"\n")
	goGet(t, w.Workspace, get)
	return w
}

// testWidgets needs nothing compiled that the operator and the tests in ../kube don't, but for a few generators.
func testWidgets(t *testing.T, operator *h.Workspace) {
	operator.Empty(t)
	w := widgets{Workspace: operator, installed: "v0.37.2"}
	useOperatorModules(t, operator, "example.com/widgets", w.extract(t)...)
	w.generateBuildFiles(t)
	w.testBesideUpstream(t)
}

// goGet tidies too, to mark the direct requirements. That can't see generated packages and drops what only they
// need, so it gets the modules again.
func goGet(t *testing.T, w *h.Workspace, modules []string) {
	t.Helper()
	command := "go get " + strings.Join(modules, " ") + "\n"
	h.Run(t, w.Dir, "sh", "-ec", command+"go mod tidy -e\n"+command)
}

func kubernetes(release string) []string {
	return []string{"k8s.io/apimachinery@" + release, "k8s.io/client-go/...@" + release, "k8s.io/code-generator@" + release}
}

// testBesideUpstream runs the workspace's tests, and compares what Bazel built with what the tools write in a copy.
func (w widgets) testBesideUpstream(t *testing.T) {
	t.Helper()
	h.Contains(t, w.Run(t, "test", "//api/...", "//generated/...", "//use/...", "--test_output=errors"), "//use:use_test")
	upstream := t.TempDir()
	h.Copy(t, w.Dir, upstream)
	const api, out = "example.com/widgets/" + widgetsAPI, "example.com/widgets/generated"
	run := func(tool string, args ...string) {
		if w.installed != "" {
			h.Run(t, upstream, h.Tool(t, tool, w.installed), args...)
		} else {
			h.Run(t, upstream, "go", append([]string{"tool", tool}, args...)...)
		}
	}
	same := func(tool, pkg, rule, file string, flags ...string) {
		run(tool, append(flags, "--output-file="+file, "./"+pkg)...)
		h.Same(t, file, w.Generated(t, pkg+":"+rule, file), h.Read(t, upstream, pkg, file))
	}
	same("deepcopy-gen", widgetsAPI, "v1beta1_kube", "zz_generated.deepcopy.go")
	same("prerelease-lifecycle-gen", widgetsAPI, "v1beta1_kube", "zz_generated.prerelease-lifecycle.go")
	same("register-gen", widgetsAPI, "v1beta1_kube", "zz_generated.register.go")
	if w.validated {
		same("validation-gen", validatedAPI, "checked_kube", "zz_generated.validations.go", "--readonly-pkg=k8s.io/apimachinery/pkg/apis/meta/v1")
	}
	into := func(folder string) []string {
		return []string{"--output-dir=generated/" + folder, "--output-pkg=" + out + "/" + folder}
	}
	run("applyconfiguration-gen", append(into("applyconfiguration"), api)...)
	run("client-gen", append(into("clientset"), "--clientset-name=versioned", "--input-base=", "--input="+api, "--apply-configuration-package="+out+"/applyconfiguration")...)
	run("lister-gen", append(into("listers"), api)...)
	run("informer-gen", append(into("informers"), "--versioned-clientset-package="+out+"/clientset/versioned", "--listers-package="+out+"/listers", api)...)
	h.Run(t, w.Dir, "diff", "-r", "--exclude=BUILD.bazel", "bazel-bin/generated/clients_/folder", filepath.Join(upstream, "generated"))
}

func (w widgets) generateBuildFiles(t *testing.T) {
	t.Helper()
	w.Run(t, "mod", "tidy")
	w.Run(t, "run", "//:gazelle")
}

// TestOldestClients is for the releases whose client-go lacks gentype or util/apply.
func TestOldestClients(t *testing.T) {
	h.SkipIfShort(t)
	for _, release := range []string{"v0.30.14", "v0.31.0"} {
		t.Run(release, func(t *testing.T) {
			// The x/tools of that time doesn't compile with today's Go.
			w := newWidgets(t, h.NewWorkspace(t), false, append(kubernetes(release), "golang.org/x/tools@v0.26.0")...)
			_, steps, _ := strings.Cut(h.Read(t, h.Path("docs/versions.md")), "## Kubernetes 1.30")
			h.Run(t, w.Dir, "sh", "-ec", h.CodeBlocks(steps, "sh")[0])
			w.generateBuildFiles(t)
			w.testBesideUpstream(t)
		})
	}
}

func TestEveryGenerator(t *testing.T) {
	h.SkipIfShort(t)
	w := newWidgets(t, h.NewWorkspace(t), true, kubernetes("v0.37.2")...)
	w.generateBuildFiles(t)
	w.testBesideUpstream(t)
	t.Run("tools", w.testTools)
	t.Run("repositories", w.testRepositories)
}

// testTools names a program in the tree, and one in a target of the user's, in place of their tool lines.
func (w widgets) testTools(t *testing.T) {
	const rule, file, clients = widgetsAPI + ":v1beta1_kube", "zz_generated.deepcopy.go", "bazel-bin/generated/clients_/folder/listers/shop/v1beta1/widget.go"
	want := w.Generated(t, rule, file) + h.Read(t, w.Dir, clients)
	h.Run(t, w.Dir, "go", "build", "-o", "bin/copier", "k8s.io/code-generator/cmd/deepcopy-gen")
	defer func() { h.Check(t, os.RemoveAll(w.Path("bin"))) }()
	h.Write(t, w.Path("bin/BUILD.bazel"), `exports_files(["copier"])

alias(name = "listers", actual = "@io_k8s_code_generator//cmd/lister-gen", visibility = ["//visibility:public"])
`)
	goMod := h.Read(t, w.Dir, "go.mod")
	defer h.Write(t, w.Path("go.mod"), goMod)
	h.Run(t, w.Dir, "go", "mod", "edit", "-droptool=k8s.io/code-generator/cmd/deepcopy-gen", "-droptool=k8s.io/code-generator/cmd/lister-gen")
	h.Contains(t, w.Fail(t, "build", "//"+rule), "no tool line for deepcopy-gen")

	defer w.Edit(t, widgetsAPI+"/BUILD.bazel", `name = "v1beta1_kube",`, `name = "v1beta1_kube", tools = {"deepcopy-gen": "//bin:copier"},`)()
	defer w.Edit(t, "generated/BUILD.bazel", `name = "clients",`, `name = "clients", tools = {"lister-gen": "//bin:listers"},`)()
	w.Run(t, "build", "//"+rule, "//generated/...")
	h.Same(t, "the files", w.Generated(t, rule, file)+h.Read(t, w.Dir, clients), want)
}

// testRepositories follows the manual's section on vendoring.
func (w widgets) testRepositories(t *testing.T) {
	_, steps, _ := strings.Cut(h.Read(t, h.Path("docs/layouts.md")), "### Vendored apimachinery")
	follow(t, w.Workspace, steps)
	h.Run(t, w.Dir, "sh", "-ec", "go mod tidy -e\ngo mod vendor -e")
	for file, name := range map[string]string{widgetsAPI: "v1beta1_kube", validatedAPI: "checked_kube", "generated": "clients"} {
		w.Edit(t, file+"/BUILD.bazel", `name = "`+name+`",`, `name = "`+name+`", `+h.CodeBlocks(steps, "starlark")[0])
	}
	w.Edit(t, "BUILD.bazel", "\ngazelle(", "\n# gazelle:proto disable_global\ngazelle(")
	w.Run(t, "run", "//:gazelle", "--", "-external=vendored")
	w.testBesideUpstream(t)
	if libraries := w.Run(t, "aquery", "mnemonic(GoLink, //use:use_test)"); strings.Contains(libraries, "io_k8s_") {
		t.Errorf("the test links a copy that isn't vendored:\n%s", libraries)
	}
}
