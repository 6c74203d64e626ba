package e2e

import (
	"os"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func testWhatIsJudged(t *testing.T, w *h.Workspace) {
	const refusal = "api/v1/types.go:26: CacheSpec.Replicas has the default 30"
	defer w.Edit(t, "api/v1/types.go", "default=3\n", "default=30\n")()
	defer w.Edit(t, "api/v1/types.go", "Minimum=1\n\t// +kubebuilder:validation:Max", "Minimun=1\n\t// +kubebuilder:validation:Max")()
	h.Contains(t, w.Fail(t, "run", "//config:shipped_write"), refusal, "api/v1/types.go:27: warning: controller-gen knows no marker")

	// The feeder stands above this set, and another is in a package of its own.
	defer func() { h.Check(t, os.RemoveAll(w.Path("judged"))) }()
	const load, feeder = "load('@rules_go_openapi//rules:defs.bzl', 'kube_crd_set', 'kube_crds')\n", "kube_crds(name = 'crds', packages = ['//api/v1:api'])\n"
	h.Write(t, w.Path("judged/BUILD.bazel"), load+feeder+"kube_crd_set(name = 'set', srcs = [':crds_folder'], edits = {'*': ['(.. | select(. == 30)) = 3']})\n")
	h.Write(t, w.Path("judged/apart/BUILD.bazel"), load+strings.Replace(feeder, "])", "], visibility = ['//judged:__subpackages__'])", 1))
	h.Write(t, w.Path("judged/apart/set/BUILD.bazel"), load+"kube_crd_set(name = 'set', srcs = ['//judged/apart:crds'], edits = {'*': ['(.. | select(. == 30)) = 4']})\n")
	w.Run(t, "build", "//judged:all", "//judged/apart/set")
	h.Contains(t, w.Fail(t, "build", "//judged/apart:crds"), refusal, "ships = False")
	w.Edit(t, "judged/BUILD.bazel", "= 3'", "= 31'")
	h.Contains(t, w.Fail(t, "build", "//judged:set"), "bazel-bin/judged/set_/folder/cache.example.com_caches.yaml:", "Cache v1 .spec.replicas has the default 31")
}

// testServersValidation follows the manual.
func testServersValidation(t *testing.T, w *h.Workspace) {
	h.SkipIfShort(t)
	for _, name := range []string{"go.mod", "go.sum", "MODULE.bazel", "config/BUILD.bazel"} {
		defer h.Write(t, w.Path(name), h.Read(t, w.Dir, name))
	}
	defer func() { h.Check(t, os.Remove(w.Path("config/samples/eager.yaml"))) }()
	page := h.Read(t, h.Path("docs/cluster.md"))
	blocks := h.CodeBlocks(page, "starlark")
	h.Write(t, w.Path("config/samples/eager.yaml"), h.CodeBlocks(page, "yaml")[0])
	w.Edit(t, "config/BUILD.bazel", "\n# For editors", "\nload('@rules_go_openapi//rules:defs.bzl', 'kube_objects_test')\n"+blocks[1]+"# For editors")
	h.Contains(t, w.Fail(t, "test", "//config:samples_test"), h.CodeBlocks(page, "sh")[0])

	// The example's imports are in generated code, which a plain go mod tidy doesn't see.
	h.Run(t, w.Dir, "sh", "-ec", strings.Replace(h.CodeBlocks(page, "sh")[0], "go mod tidy", "go list -mod=mod -deps tool", 1))
	h.Contains(t, w.Fail(t, "build", "//config:shipped"), blocks[0])
	h.Write(t, w.Path("MODULE.bazel"), h.Read(t, w.Dir, "MODULE.bazel")+blocks[0])
	h.Contains(t, w.Run(t, "test", "//config:samples_test", "--test_output=all"), "2 judged")

	// The build's tools would run on this other platform, but the test runs here, and so must its server.
	const server = `[f.target_file.path for f in providers(target)["DefaultInfo"].default_runfiles.root_symlinks.to_list() if f.path == "openapi_server"]`
	path, _, err := w.Try("cquery", "//config:samples_test", "--extra_execution_platforms=@rules_go//go/toolchain:linux_riscv64", "--output=starlark", "--starlark:expr="+server)
	if h.Check(t, err); !strings.Contains(path, "/server") || strings.Contains(path, "riscv64") {
		t.Errorf("the test's server is %s", path)
	}

	w.Edit(t, "config/samples/eager.yaml", "minReady: 4", "minReady: 2")
	h.Contains(t, w.Fail(t, "test", "//config:samples_test", "--test_output=errors"), "config/samples/eager.yaml:2: Cache eager must be refused")
	defer w.Edit(t, "api/v1/types.go", "self.minReady", "self.MinReady")()
	h.Contains(t, w.Fail(t, "build", "//config:shipped"), "api/v1/types.go:23: CacheSpec makes the server refuse the CRD", "undefined field 'MinReady'")
}
