package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func codeBlocks(t *testing.T, page, language string) []string {
	t.Helper()
	return h.CodeBlocks(h.Read(t, h.Path(page)), language)
}

// No file imports kube-openapi, so it isn't in go.mod and our oldest is used.
const stranger = `
-- go.mod --
module example.com/stranger

go 1.24
-- api/v1/doc.go --
// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.v1
package v1
-- api/v1/types.go --
package v1

type Widget struct {
	// +k8s:validation:minimum=1
	Size int32 ` + "`json:\"size\"`" + `
}
-- api/v1/types_test.go --
package v1

import "testing"

var _ = GetOpenAPIDefinitions

func TestGenerated(t *testing.T) {
	if got := GetOpenAPIDefinitions(nil)["com.example.v1.Widget"].Schema.Required; len(got) != 1 {
		t.Error(got)
	}
}
`

// setUp saves the README's snippets word for word, but for where the rules come from.
func setUp(t *testing.T, w *h.Workspace, override string) {
	t.Helper()
	blocks := codeBlocks(t, "README.md", "starlark")
	h.Write(t, w.Path("MODULE.bazel"), blocks[0])
	h.Write(t, w.Path("BUILD.bazel"), blocks[1])
	w.Edit(t, "MODULE.bazel", `local_path_override(module_name = "rules_go_openapi", path = "../rules_go_openapi")`, override)
}

func useCheckout() string {
	return fmt.Sprintf(`local_path_override(module_name = "rules_go_openapi", path = %q)`, h.Path())
}

func gazelleAndTest(t *testing.T, w *h.Workspace) {
	t.Helper()
	w.Run(t, "run", "//:gazelle")
	h.Contains(t, w.Run(t, "test", "//api/..."), "//api/v1:api_test", "PASSED")
}

// Building on Bazel 7 is too slow for -short, but loading shows a name that only later releases have.
func TestOldestBazelLoadsTheRules(t *testing.T) {
	w := h.CopyExample(t, "operator", "USE_BAZEL_VERSION=7.7.1", "USE_RULES_GO_VERSION=0.63.0")
	h.Contains(t, w.Run(t, "query", "//..."), "//config:shipped_write")
}

func TestInstall(t *testing.T) {
	repo := commitCheckout(t)
	release := strings.Fields(h.Run(t, repo, "tools/release", t.TempDir()))
	again := strings.Fields(h.Run(t, repo, "sh", "-c", `umask 077 && touch README.md && TZ=Asia/Tokyo tools/release "$0"`, t.TempDir()))
	h.Same(t, "the integrity of a second archive", again[1], release[1])

	overrides := map[string]string{
		"archive": fmt.Sprintf(`archive_override(module_name = "rules_go_openapi", urls = [%q], integrity = %q, strip_prefix = %q)`,
			"file://"+release[0], release[1], strings.TrimSuffix(filepath.Base(release[0]), ".tar.gz")),
		"git": fmt.Sprintf(`git_override(module_name = "rules_go_openapi", remote = %q, commit = %q)`,
			"file://"+repo, strings.TrimSpace(h.Run(t, repo, "git", "rev-parse", "HEAD"))),
	}
	// The newest of everything, and the oldest.
	for version, rulesGo := range map[string]string{"9.0.0": "0.65.0", "7.7.1": "0.63.0"} {
		for source, override := range overrides {
			if source == "git" && version != "9.0.0" {
				continue // each workspace takes half a minute, and the rules don't know where they came from
			}
			t.Run(version+" "+source, func(t *testing.T) {
				if version != "9.0.0" || source != "archive" {
					h.SkipIfShort(t)
				}
				w := h.NewWorkspace(t, "USE_BAZEL_VERSION="+version, "USE_RULES_GO_VERSION="+rulesGo)
				h.Extract(t, stranger, w.Dir)
				setUp(t, w, override)
				gazelleAndTest(t, w)
				switch {
				case source == "archive":
					t.Run("other repo names", func(t *testing.T) { testRepoNames(t, w) })
				case version == "9.0.0":
					t.Run("vendored kube-openapi", func(t *testing.T) { testVendored(t, w) })
				}
			})
		}
	}
}

// testRepoNames also uses each kind of helper target, which must find its tools under any name.
func testRepoNames(t *testing.T, w *h.Workspace) {
	for _, name := range []string{"rules_go", "gazelle", "rules_go_openapi"} {
		w.Edit(t, "MODULE.bazel", `(name = "`+name+`",`, `(name = "`+name+`", repo_name = "my_`+name+`",`)
	}
	w.Edit(t, "MODULE.bazel", `"@`, `"@my_`)
	w.Edit(t, "BUILD.bazel", `"@`, `"@my_`)
	h.Check(t, os.Remove(w.Path("api/v1/BUILD.bazel")))
	h.Write(t, w.Path("api/BUILD.bazel"), "# gazelle:openapi_write_back true\n# gazelle:openapi_known_violations known.list\n")
	w.Edit(t, "api/v1/types.go", `json:"size"`, `json:"width"`)
	w.Run(t, "run", "//:gazelle")
	w.Edit(t, "api/v1/BUILD.bazel", "//visibility:public", "//visibility:private")
	w.Run(t, "run", "//api/v1:api_openapi_accept")
	w.Run(t, "run", "@my_rules_go_openapi//:write_all")
	gazelleAndTest(t, w)
	h.Contains(t, h.Read(t, w.Dir, "api/known.list"), ",Widget,Size\n")
	w.Run(t, "build", "@my_rules_go_openapi//rules:defs")
}

func testVendored(t *testing.T, w *h.Workspace) {
	h.Write(t, w.Path("api/v1/use.go"), `package v1

import (
	"k8s.io/kube-openapi/pkg/common"
	_ "k8s.io/utils/ptr"
)

var _ common.GetOpenAPIDefinitions = GetOpenAPIDefinitions
`)
	h.Write(t, w.Path("api/v2/doc.go"), "// +k8s:openapi-gen=true\npackage v2\n\ntype Gadget struct{}\n")
	h.Write(t, w.Path("server/server.go"), `package server

import (
	v2 "example.com/stranger/api/v2"
	"k8s.io/kube-openapi/pkg/common"
)

var _ common.GetOpenAPIDefinitions = v2.GetOpenAPIDefinitions
`)
	h.Write(t, w.Path("go.mod"), strings.Replace(h.Read(t, h.Path("go.mod")), h.Module, "example.com/stranger", 1))
	h.Write(t, w.Path("go.sum"), h.Read(t, h.Path("go.sum")))
	h.Run(t, w.Dir, "sh", "-c", "go mod tidy && go mod vendor")
	w.Edit(t, "BUILD.bazel", "\ngazelle(", "\n# gazelle:proto disable_global\ngazelle(")
	w.Run(t, "run", "//:gazelle", "--", "-external=vendored")
	// Generated code and the server now disagree on which kube-openapi they mean.
	h.Contains(t, w.Fail(t, "build", "//server"), "cannot use v2.GetOpenAPIDefinitions")
	h.Write(t, w.Path(".bazelrc"), codeBlocks(t, "docs/layouts.md", "bazelrc")[0])
	w.Run(t, "test", "//server", "//api/...")
}
