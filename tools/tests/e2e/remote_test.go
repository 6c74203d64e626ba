package e2e

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// testRemoteFixture needs only tools that other tests have compiled. It leaves the workspace without outputs.
func testRemoteFixture(t *testing.T, w *h.Workspace) {
	const crd = "remote/copies/crds/crd.yaml"
	h.Extract(t, h.Read(t, "../testdata/remote.txtar"), w.Dir)
	h.Write(t, w.Path("remote/crd.yaml"), h.Read(t, h.Path("examples/operator/config/released.yaml")))
	yq, err := exec.LookPath("yq")
	h.Check(t, err)
	h.Check(t, os.Symlink(yq, w.Path("remote/installed_yq")))

	local := buildLocally(t, w, "//remote:all", writeAll)
	executeRemotely(t, w)
	ran := sameRemotely(t, w.Spawns(t, "//remote:all"), local)
	for _, mnemonic := range rulesMnemonics(t) {
		// These need controller-gen or the swagger module.
		if ran[mnemonic] == 0 && !slices.Contains([]string{"KubeMarkers", "KubeCRDOrigins", "OpenAPIBase", "OpenAPIScan"}, mnemonic) {
			t.Errorf("no %s ran", mnemonic)
		}
	}
	if ran["GoCompilePkg"] == 0 || ran["GoLink"] == 0 {
		t.Errorf("no program was compiled and linked remotely: %v", ran)
	}
	w.Run(t, "build", "//remote:strict")
	if _, err := os.Stat(w.Path("bazel-bin/remote/set.yaml")); err == nil {
		t.Error("an output was downloaded, so the writing below shows nothing")
	}

	w.Run(t, "run", "//remote:set_write")
	h.Contains(t, h.Read(t, w.Dir, crd), "yq and the tool's runfile")
	w.Run(t, "run", writeAll, "--", "--config=remote", "//remote:all")
	h.Same(t, "the generator's file", h.Read(t, w.Dir, "remote/copies/files/inner/stamp.yaml"), "# DO NOT EDIT.\n- the tool's runfile\n- example.com/remote/v1\n- from yq\n")
	h.Contains(t, h.Read(t, w.Dir, "remote/copies/document.json"), "Thing is built elsewhere.")
	h.Contains(t, h.Read(t, w.Dir, "remote_schemas/cache.example.com/cache_v1.json"), `"replicas"`)
	testRemotely(t, w.SpawnsOf(t, "test", "//remote:all"), "//remote:schemas_write_test")

	w.Edit(t, crd, "maximum: 9", "maximum: 8")
	h.Contains(t, w.Fail(t, "test", "//remote:set_write_test"), crd+" is stale")

	t.Run("stripped paths", func(t *testing.T) {
		h.SkipIfShort(t)
		// The disk cache has rules_go's actions only with their full paths.
		w.Run(t, "build", "//remote:all", "--experimental_output_paths=strip", "--modify_execution_info=Go.*=-supports-path-mapping", "--remote_download_toplevel")
		h.Same(t, "the document", h.Read(t, w.Dir, "bazel-bin/remote/document.json"), h.Read(t, w.Dir, "remote/copies/document.json"))
		h.Contains(t, h.Read(t, w.Dir, "bazel-bin/remote/set.yaml"), "yq and the tool's runfile")
	})

	// KubeCheck runs a failed tool again, and needs a folder for that.
	w.Edit(t, "remote/stamp.txt", "the tool's runfile", "")
	h.Contains(t, w.Fail(t, "build", "//remote:files"), "the stamp is empty")
}

func TestRemoteExecution(t *testing.T) {
	h.SkipIfShort(t)
	all := map[string]int{}
	examples := []struct {
		name       string
		localTests []string
		then       func(*testing.T, *h.Workspace)
	}{
		{name: "basic", then: testRemoteError},
		{name: "generators"},
		{name: "monorepo", then: testRemoteGo},
		{name: "operator", localTests: []string{"//config:shipped_write_test"}, then: testRemoteCRDs},
		{name: "swagger"},
	}
	finished := 0
	for _, example := range examples {
		t.Run(example.name, func(t *testing.T) {
			w := h.CopyExample(t, example.name)
			targets := []string{"//..."}
			if example.then != nil {
				// The service keeps no result, so these would be compiled for each run of this test.
				targets = append(targets, writeAll, apiDiff, goOverlay)
			}
			local := buildLocally(t, w, targets...)
			executeRemotely(t, w)
			// The swagger example has no test, which bazel test takes for a failure.
			command := "test"
			if example.name == "swagger" {
				command = "build"
			}
			spawns := w.SpawnsOf(t, command, "//...")
			maps.Copy(all, sameRemotely(t, spawns, local))
			if command == "test" {
				testRemotely(t, spawns, example.localTests...)
			}
			if finished++; example.then != nil {
				example.then(t, w)
			}
		})
	}
	for _, mnemonic := range rulesMnemonics(t) {
		// No example has enough packages for the compact form, or uses compile_alone. testRemoteFixture runs those.
		if finished == len(examples) && all[mnemonic] == 0 && mnemonic != "OpenAPICompact" && mnemonic != "OpenAPIAlone" {
			t.Errorf("no example ran %s", mnemonic)
		}
	}
}

const writeAll, apiDiff, goOverlay = "@rules_go_openapi//:write_all", "@rules_go_openapi//:api_diff", "@rules_go_openapi//:go"

func testRemoteError(t *testing.T, w *h.Workspace) {
	w.Edit(t, "api/cache/v1alpha1/types.go", "type ClusterSpec struct {", "type ClusterSpec struct {\n\tBroken Missing `json:\"broken\"`")
	h.Contains(t, w.Fail(t, "build", "//api/cache/v1alpha1:v1alpha1_openapi"), "\napi/cache/v1alpha1/types.go:", "ClusterSpec.Broken")
}

// testRemoteGo has the go command read generated files that nothing has downloaded yet.
func testRemoteGo(t *testing.T, w *h.Workspace) {
	h.Contains(t, w.Run(t, "run", goOverlay, "--", "test", "./api/orders/install"), "ok  \texample.com/shop/api/orders/install")

	const list = "hack/violations.list"
	w.Edit(t, "plugins/billing/v1/types.go", `json:"street"`, `json:"road"`)
	runFix(t, w, w.Fail(t, "build", "//plugins/billing/v1:billing"), "//plugins/billing/v1:billing_openapi_accept")
	h.Contains(t, h.Read(t, w.Dir, list), "billing/v1,Address,Street\n")
}

func testRemoteCRDs(t *testing.T, w *h.Workspace) {
	const chart = "charts/cache/crds/cache.example.com_caches.yaml"
	h.Write(t, w.Path(".gitignore"), "bazel-*\n")
	_, _, err := w.Shell("git init -q && git add -A && git commit -qm test")
	h.Check(t, err)
	want := strings.ReplaceAll(h.Read(t, w.Dir, chart), "maximum: 9", "maximum: 5")
	for _, version := range []string{"v1", "v1alpha1"} {
		types := w.Path("api", version, "types.go")
		h.Write(t, types, strings.ReplaceAll(h.Read(t, types), "Maximum=9", "Maximum=5"))
	}

	out, _, err := w.Try("run", apiDiff, "--", "--base", "HEAD")
	h.Contains(t, fmt.Sprint(err), "exit status 1")
	h.Contains(t, out, "Breaking:", "cache.example.com/v1 Cache .spec.replicas: maximum changed from 9 to 5")

	w.Run(t, "run", writeAll)
	h.Same(t, chart, h.Read(t, w.Dir, chart), want)
	runFix(t, w, w.Fail(t, "test", "//config:compatibility_test"), "//config:compatibility_test_accept")
	h.Contains(t, h.Read(t, w.Dir, "config/breaks.list"), ".spec.replicas: maximum: 9 -> 5\n")
}

// rulesMnemonics returns all that the rules name, so that a new kind of action can't go untested.
func rulesMnemonics(t *testing.T) (mnemonics []string) {
	t.Helper()
	quoted := regexp.MustCompile(`"((?:OpenAPI|Kube)[A-Z]\w*)"`)
	h.Check(t, filepath.WalkDir(h.Path("rules"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".bzl" {
			for _, m := range quoted.FindAllStringSubmatch(h.Read(t, path), -1) {
				mnemonics = append(mnemonics, m[1])
			}
		}
		return err
	}))
	if !slices.Contains(mnemonics, "KubeGen") {
		t.Fatalf("the rules have only the mnemonics %v", mnemonics)
	}
	return slices.Compact(slices.Sorted(slices.Values(mnemonics)))
}
