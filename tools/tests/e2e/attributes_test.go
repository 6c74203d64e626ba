package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const loadRules = `load("@rules_go_openapi//rules:defs.bzl", "go_openapi_library", "openapi_spec")` + "\n"

// testMisuse has a package for each way in which the rules refuse their attributes.
func testMisuse(t *testing.T, w *h.Workspace) {
	const library = `go_openapi_library(name = "x", importpath = "example.com/fixtures/capi/v1beta1", %s)`
	const spec = `openapi_spec(name = "x", libraries = ["//capi/v1beta1"], %s)`
	var wants []string
	for want, rule := range map[string]string{
		"filename must be the name of a Go source file": fmt.Sprintf(library, `srcs = ["a.go"], filename = "sub/out.go"`),
		"give it srcs and no packages":                  fmt.Sprintf(library, `definitions = False`),
		"itself, an import cycle":                       fmt.Sprintf(library, `packages = ["//capi/v1beta1"]`),
		"known_violations must be a source file":        fmt.Sprintf(library, `srcs = ["a.go"], known_violations = ":list"`) + "\n" + `genrule(name = "list", outs = ["l"], cmd = "touch $@")`,
		`"bytes" is not the code of a warning`:          fmt.Sprintf(library, `srcs = ["a.go"], warnings = {"bytes": "off"}`),
		"out must end in .json":                         fmt.Sprintf(spec, `out = "x.txt"`),
		"write_back must be the name of a source file":  fmt.Sprintf(spec, `out = "x.json", write_back = True`),
		"would overwrite the hand-written base":         fmt.Sprintf(spec, `out = "x.json", base = "b.json", write_back = ":b.json"`),
		"rename takes the place of names":               fmt.Sprintf(spec, `out = "x.json", names = "short", rename = {"a": "b"}`),
		"libraries must be a plain list":                `openapi_spec(name = "x", libraries = [], out = "x.json")`,
		"so it has nothing for a document":              fmt.Sprintf(library, `srcs = ["a.go"], definitions = False, tags = ["manual"]`) + "\n" + `openapi_spec(name = "y", libraries = [":x"], out = "y.json")`,
	} {
		dir := w.Path("misuse", fmt.Sprint("p", len(wants)))
		h.Write(t, dir+"/BUILD.bazel", loadRules+rule+"\n")
		h.Write(t, dir+"/a.go", "// +k8s:openapi-gen=true\npackage a\n")
		wants = append(wants, want)
	}
	defer func() { h.Check(t, os.RemoveAll(w.Path("misuse"))) }()
	h.Contains(t, w.Fail(t, "build", "--keep_going", "//misuse/..."), wants...)
}

func testHelpers(t *testing.T, w *h.Workspace) {
	h.Write(t, w.Path("helpers/BUILD.bazel"), "# gazelle:ignore\n"+loadRules+strings.ReplaceAll(`
go_openapi_library(name = "lib", importpath = "x.io/lib", packages = ["//kserve/v1alpha1"], known_violations = "list", write_back = True, COMMON)

openapi_spec(name = "doc", libraries = [":lib"], out = "doc.yaml", write_back = "copy.json", COMMON)
`, "COMMON", `deprecation = "old", tags = ["mine"], testonly = True`))
	h.Write(t, w.Path("helpers/list"), "")
	out, _, err := w.Try("query", `let all = kind(rule, //helpers:*) in $all - attr(tags, mine, attr(deprecation, old, attr(testonly, 1, $all)))`)
	if h.Check(t, err); strings.TrimSpace(out) != "" {
		t.Errorf("these lack common attributes:\n%s", out)
	}
	w.Run(t, "run", "//helpers:doc_write")
	if copied := h.Read(t, w.Dir, "helpers/copy.json"); !json.Valid([]byte(copied)) || !strings.Contains(copied, "Runtime") {
		t.Errorf("the JSON copy of a YAML document is:\n%s", copied)
	}
	w.Run(t, "test", "//helpers:doc_write_test")
}
