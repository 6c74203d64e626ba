package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const ordersInternal, ordersV1, ordersAlpha = "//api/orders:orders_kube", "//api/orders/v1:orders_kube", "//api/orders/v1alpha1:v1alpha1_kube"

func testKubeWorkAvoided(t *testing.T, w *h.Workspace) {
	targets := []string{ordersInternal, ordersV1, ordersAlpha}
	w.Run(t, "build", targets...)
	for _, c := range []struct {
		what, file, old, replacement string
		rerun                        []string
	}{
		{"a line in a body", "api/orders/v1/defaults.go", "	if line.Price", "	_ = line\n	if line.Price", nil},
		{"shifted lines", "api/orders/types.go", "package orders\n", "package orders\n\n", nil},
		{"a field of one version", "api/orders/v1/types.go", `json:"damaged"`, `json:"damaged,omitempty"`, []string{ordersV1}},
		{"a field of the internal version", "api/orders/types.go", "Damaged bool", "Damaged bool `json:\"x\"`", []string{ordersV1, ordersAlpha, ordersInternal}},
	} {
		defer w.Edit(t, c.file, c.old, c.replacement)()
		spawns := w.Spawns(t, targets...)
		if got := slices.Compact(h.Targets(spawns, "KubeGen")); len(spawns) == 0 || !slices.Equal(got, c.rerun) {
			t.Errorf("%s reran KubeGen for %v, among %d actions", c.what, got, len(spawns))
		}
	}
}

func testKubeRemoteCache(t *testing.T, w *h.Workspace) {
	w.Run(t, "build", ordersV1)
	url, _ := startCache(t)
	second := h.CopyExample(t, "monorepo", "TZ=Pacific/Kiritimati")
	spawns := second.Spawns(t, "--disk_cache=", "--remote_cache="+url, "--noremote_upload_local_results", ordersV1)
	for _, s := range spawns {
		if strings.HasPrefix(s.Mnemonic, "Kube") && s.Runner != "remote cache hit" {
			t.Errorf("%+v was not a remote hit", s)
		}
	}
	if runs := h.Targets(spawns, "KubeGen"); len(runs) != 4 {
		t.Errorf("KubeGen was looked up for %v", runs)
	}
}

func testKubeErrors(t *testing.T, w *h.Workspace) {
	undo := w.Edit(t, "api/orders/v1/types.go", "type Condition struct {\n", "type Condition struct {\n\tReason string `json:\"reason\"`\n")
	h.Contains(t, w.Fail(t, "build", ordersV1), "api/orders/v1/types.go:66: ", "Reason", "func Convert_v1_Condition_To_orders_Condition(")
	undo()
	defer w.Edit(t, "api/orders/BUILD.bazel", `"deepcopy"`, `"deepcopy", "lifecycle"`)()
	h.Contains(t, w.Fail(t, "build", ordersInternal), "go get -tool k8s.io/code-generator/cmd/prerelease-lifecycle-gen@")
}

func testLending(t *testing.T, w *h.Workspace) {
	t.Cleanup(func() {
		h.Check(t, os.Remove(w.Path("api/orders/v1alpha1/age.go")))
		w.Run(t, "run", "//:gazelle")
	})
	defer w.Edit(t, "api/orders/types.go", "Damaged bool", "Damaged bool\n\tAge int64")()
	defer w.Edit(t, "api/orders/v1/types.go", "type Condition struct {\n", "type Condition struct {\n\tAge int32 `json:\"age\"`\n")()
	h.Write(t, w.Path("api/orders/v1alpha1/age.go"), `package v1alpha1

import "k8s.io/apimachinery/pkg/conversion"

func Convert_int32_To_int64(in *int32, out *int64, s conversion.Scope) error { return nil }
`)
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "build", "//api/orders/v1:orders", ordersV1)
	h.Contains(t, w.Generated(t, ordersV1[2:], "zz_generated.conversion.go"), "v1alpha1.Convert_int32_To_int64(")

	// Now the lender imports the borrower, so it can't be a peer.
	w.Edit(t, "api/orders/v1alpha1/age.go", "\nfunc ", "import _ \"example.com/shop/api/orders/v1\"\n\nfunc ")
	w.Run(t, "run", "//:gazelle")
	h.Contains(t, w.Fail(t, "build", ordersV1), "api/orders/v1/types.go:66: ", "v1alpha1.Convert_int32_To_int64", "if that makes a cycle")
}

// The tool exits as Go does without memory. No input changes between the builds.
func testPassingFailure(t *testing.T, w *h.Workspace) {
	recovered := filepath.Join(t.TempDir(), "recovered")
	h.Write(t, w.Path("api/orders/flaky"), "#!/bin/sh\n[ -e '"+recovered+"' ] || { echo gave up; exit 2; }\n")
	h.Check(t, os.Chmod(w.Path("api/orders/flaky"), 0o755))
	defer func() { h.Check(t, os.Remove(w.Path("api/orders/flaky"))) }()
	defer w.Edit(t, "api/orders/BUILD.bazel", `name = "orders_kube",`, `name = "orders_kube", tools = {"deepcopy-gen": "flaky"},`)()
	h.Contains(t, w.Fail(t, "build", ordersInternal), "gave up")
	h.Write(t, recovered, "")
	w.Run(t, "build", ordersInternal)
}

func testOverlay(t *testing.T, w *h.Workspace) {
	goIn := func(folder string, args ...string) (string, string, error) {
		return h.Try(w.Path(folder), nil, h.Path("tools/bazel"), append([]string{"run", "@rules_go_openapi//:go", "--"}, args...)...)
	}
	out, _, err := goIn("api/orders", "test", "./install")
	h.Check(t, err)
	h.Contains(t, out, "ok  \texample.com/shop/api/orders/install")
	var exit *exec.ExitError
	if _, _, err := goIn(".", "no-such-command"); !errors.As(err, &exit) || exit.ExitCode() != 2 {
		t.Errorf("go's exit status 2 became %v", err)
	}
	flag, _, err := goIn(".")
	h.Check(t, err)
	h.AddGoFlag(t, strings.TrimSpace(flag))
	h.Run(t, w.Dir, "go", "vet", "./api/...")
}

// Upstream's deepcopy shadows its variables all the time.
func testNogo(t *testing.T, w *h.Workspace) {
	const library = "//api/orders"
	h.Write(t, w.Path("lint/BUILD.bazel"), `load("@rules_go//go:def.bzl", "TOOLS_NOGO", "nogo")

# The list leaves shadow out, but has the name of its repository.
nogo(name = "lint", deps = [d.replace("/printf:", "/shadow:") for d in TOOLS_NOGO if "/printf:" in d], visibility = ["//visibility:public"])
`)
	defer func() { h.Check(t, os.RemoveAll(w.Path("lint"))) }()
	defer w.Edit(t, "MODULE.bazel", "go_sdk.host()", "go_sdk.host()\ngo_sdk.nogo(nogo = \"//lint\")")()
	w.Run(t, "build", library)
	h.Contains(t, w.Run(t, "aquery", "mnemonic(GoCompilePkg, //plugins/billing/v1:billing)"), "nolint/"+definitionsFile)

	defer w.Edit(t, "api/orders/types.go", "type Condition struct", "func f(in int) int {\n{\nin := 1\n_ = in\n}\nreturn in\n}\n\ntype Condition struct")()
	if out := w.Fail(t, "build", library); !strings.Contains(out, "api/orders/types.go:") || strings.Contains(out, "deepcopy.go:") {
		t.Errorf("nogo should report only the hand-written file:\n%s", out)
	}
}
