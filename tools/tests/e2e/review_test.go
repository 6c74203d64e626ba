package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func testCompatibility(t *testing.T, w *h.Workspace) {
	const test = "//config:compatibility_test"
	defer w.Edit(t, "api/v1/types.go", "Maximum=9", "Maximum=5")()
	out := w.Fail(t, "test", test, "--test_output=errors")
	h.Contains(t, out, "cache.example.com/v1 Cache .spec.replicas: maximum changed from 9 to 5")
	runFix(t, w, out, test+"_accept")
	h.Same(t, "the list", h.Read(t, w.Dir, "config/breaks.list"), "cache.example.com/v1 Cache .spec.replicas: maximum: 9 -> 5\n")
	w.Run(t, "test", test)
	w.Edit(t, "api/v1/types.go", "Maximum=5", "Maximum=10")
	h.Contains(t, w.Fail(t, "test", test, "--test_output=errors"), "config/breaks.list:1: this is accepted, but is no break now")
	h.Check(t, os.Remove(w.Path("config/breaks.list")))
}

func testAgainstGit(t *testing.T, w *h.Workspace) {
	const commit = "git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test"
	h.Write(t, w.Path(".gitignore"), "bazel-*\nMODULE.bazel.lock\n")
	undo := w.Edit(t, "api/v1/types.go", "Maximum=9", "Maximum=nine")
	h.Run(t, w.Dir, "sh", "-c", "git init -q && "+commit)
	undo()
	h.Run(t, w.Dir, "sh", "-c", commit)
	// This set is new since the base, and the patterns don't name what feeds it.
	h.Write(t, w.Path("release/BUILD.bazel"), `load("@rules_go_openapi//rules:defs.bzl", "kube_crd_set")
filegroup(name = "between", srcs = ["//config:crds_folder"])
kube_crd_set(name = "set", srcs = [":between"], edits = {"*": ['.spec.scope = "Cluster"']})
kube_crd_set(name = "manual", srcs = [":between"], edits = {"no such file": ["."]}, tags = ["manual"], write_back = "manual")
kube_crd_set(name = "elsewhere", srcs = [":between"], target_compatible_with = [":other"], write_back = "elsewhere")
constraint_setting(name = "machine")
constraint_value(name = "other", constraint_setting = ":machine")
`)
	defer w.Edit(t, "api/v1/types.go", "Enum=LRU;LFU;Never", "Enum=LRU;LFU")()
	defer w.Edit(t, "config/BUILD.bazel", `name = "openapi"`, `name = "renamed"`)()
	const state = "git status --short && find .git -type f ! -name index | sort | xargs cksum && git ls-files --stage"
	before := h.Run(t, w.Dir, "sh", "-c", state)

	out, messages, err := w.Try("run", "@rules_go_openapi//:api_diff", "--", "--base", "HEAD", "--keep_going", "--verbose_failures", "//release/...", "//config:openapi", "//config:renamed")
	h.Contains(t, fmt.Sprint(err), "exit status 1")
	h.Contains(t, messages, "//config:openapi is gone", "//config:renamed is new", "//release:set is new")
	h.Same(t, "the report", out, `Breaking:
  cache.example.com/v1 Cache: scope changed from "Namespaced" to "Cluster" (also at cache.example.com/v1alpha1 Cache)
  cache.example.com/v1 Cache .spec.eviction: the enum value "Never" was removed

2 breaking, 0 in alpha versions, 0 compatible, 0 in descriptions.
`)
	h.Contains(t, w.Fail(t, "run", "@rules_go_openapi//:api_diff", "--", "--base", "HEAD~1"), "api/v1/types.go:28: ", "HEAD~1 doesn't build")
	h.Contains(t, w.Fail(t, "run", "@rules_go_openapi//:api_diff", "--", "--base", "HEAD", "//config:crds", "//cnofig/..."), "//cnofig/... names no target")
	h.Contains(t, w.Fail(t, "run", "@rules_go_openapi//:write_all", "--", "--config=missing", "//release/..."), "'missing' is not defined")
	w.Run(t, "run", "@rules_go_openapi//:write_all", "--", "//release/...")
	h.Same(t, "the repository", h.Run(t, w.Dir, "sh", "-c", state), before)
}

// A document for the machine that builds it needs none of the API's packages a second time.
func testDocumentCompilesOnce(t *testing.T, w *h.Workspace) {
	bin, _, err := w.Try("info", "bazel-bin")
	h.Check(t, err)
	program := aquery(t, w, `mnemonic("OpenAPIDump", //spec:v3)`).Actions[0].Arguments[0]
	if configuration, _, _ := strings.Cut(program, "/bin/"); !strings.Contains(bin, configuration+"/bin") {
		t.Errorf("%s is not in %s, where the API is compiled", program, bin)
	}
}
