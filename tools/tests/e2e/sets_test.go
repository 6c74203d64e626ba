package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// useInstalledYQ saves compiling the one in go.mod.
func useInstalledYQ(t *testing.T, w *h.Workspace) {
	yq, err := exec.LookPath("yq")
	h.Check(t, err)
	h.Write(t, w.Path("installed/BUILD.bazel"), "exports_files([\"yq\"])\n")
	h.Check(t, os.Symlink(yq, w.Path("installed/yq")))
	w.Edit(t, "MODULE.bazel", "go_deps = ", `installed = use_extension("@rules_go_openapi//rules:extensions.bzl", "tools")
installed.set(name = "yq", label = "//installed:yq")

go_deps = `)
}

// testMakefile runs the Makefile and the rule of the migration page.
func testMakefile(t *testing.T, w *h.Workspace) {
	const chart, base = "charts/cache/crds/cache.example.com_caches.yaml", "config/bases/cache.example.com_caches.yaml"
	_, section, _ := strings.Cut(h.Read(t, h.Path("docs/migration.md")), "### yq lines")
	plain := t.TempDir()
	h.Copy(t, w.Dir, plain)
	recipe := strings.NewReplacer("manifests:", "", "$(CONTROLLER_GEN)", h.Tool(t, "controller-gen", "v0.23.0"), "$(YQ)", "yq", "$$", "$")
	h.Run(t, plain, "sh", "-ec", recipe.Replace(h.CodeBlocks(section, "make")[0]))

	defer h.Write(t, w.Path(chart), h.Read(t, w.Dir, chart))
	defer w.Edit(t, "config/BUILD.bazel", "kube_crd_set(\n    name = \"shipped\",", h.CodeBlocks(section, "starlark")[0]+"kube_crd_set(\n    name = \"unused\",")()
	const test, own = "//config:shipped_write_test", "charts/cache/crds/own.yaml"
	h.Write(t, w.Path(own), "kind: ConfigMap\n")
	out := w.Fail(t, "test", test, "--test_output=errors")
	h.Contains(t, out, chart+" is stale", base+" is missing")
	runFix(t, w, out, "//config:shipped_write")
	for _, copied := range []string{chart, base} {
		h.Same(t, copied, h.Read(t, w.Dir, copied), h.Read(t, plain, copied))
	}
	w.Run(t, "test", test)

	// write_all calls Bazel, which must not forget its analysis for that.
	h.Contains(t, w.Run(t, "run", "@rules_go_openapi//:write_all", "--", "//config:shipped_write"), "Analyzed target //config:shipped_write (0 packages loaded")

	// Bazel doesn't know that the test reads this file.
	w.Edit(t, chart, "maximum: 9", "maximum: 8")
	h.Contains(t, w.Fail(t, "test", test, "--test_output=errors"), chart+" is stale")
	h.Check(t, os.Remove(w.Path(own)))
	h.Check(t, os.RemoveAll(w.Path("config/bases")))
}

func testOtherSources(t *testing.T, w *h.Workspace) {
	defer func() { h.Check(t, os.RemoveAll(w.Path("other"))) }()
	crd := func(group string) string {
		return strings.ReplaceAll(h.Read(t, w.Dir, "config/released.yaml"), "cache.example.com", group)
	}
	h.Write(t, w.Path("other/vendor/a.yaml"), crd("a.io"))
	h.Write(t, w.Path("other/bundle.txt"), crd("b.io")+"---\nkind: Namespace\n")
	h.Write(t, w.Path("other/notes.yaml"), "text: from data\n")
	h.Check(t, os.WriteFile(w.Path("other/rename.sh"), []byte("#!/bin/sh\nset -e\ncp \"$1\"/* \"$2\"\nsed -i \"s/$WORD/$(cut -c7- \"$3\")/\" \"$2\"/a.yaml\n"), 0o755))
	h.Write(t, w.Path("other/BUILD.bazel"), `load("@rules_go_openapi//rules:defs.bzl", "kube_crd_set")

genrule(name = "bundle", srcs = ["bundle.txt"], outs = ["bundle.yaml"], cmd = "cp $< $@")

kube_crd_set(
    name = "set",
    srcs = ["//config:shipped", ":bundle"] + glob(["vendor/*"]),
    args = ["{in}", "{out}", "$(location notes.yaml)"],
    data = ["notes.yaml"],
    edits = {
        "*": ['.metadata.annotations.note = "é $(pwd) \'\\"{in} word"'],
        "bundle.yaml": ["del(.spec.renamed)"],
    },
    env = {"WORD": "word"},
    tool = "rename.sh",
    write_back = "vendor",
)
`)
	h.Contains(t, w.Run(t, "build", "//other:set", "//other:set_folder"), "//other:set: warning: this edit changes nothing in bundle.yaml: del(.spec.renamed) [edit-unused]")
	folder := w.Path("bazel-bin/other/set_/folder")
	h.Same(t, "the folder", h.Run(t, folder, "ls"), "a.yaml\nb.io_caches.yaml\ncache.example.com_caches.yaml\n")
	h.Same(t, "the notes", h.Run(t, w.Dir, "yq", "--no-doc", ".metadata.annotations.note", filepath.Join(folder, "../../set.yaml")),
		"é $(pwd) '\"{in} from data\n"+strings.Repeat("é $(pwd) '\"{in} word\n", 2))

	w.Edit(t, "other/vendor/a.yaml", "maximum: 9", "maximum: 8")
	if reran := h.Targets(w.Spawns(t, "//other:set"), "KubeCRDEdit"); !slices.Equal(reran, []string{"//other:set"}) {
		t.Errorf("an edit to one of three groups reran %v", reran)
	}
	h.Contains(t, w.Fail(t, "run", "//other:set_write"), "other/vendor/a.yaml: //other:set reads this file")
	w.Edit(t, "other/BUILD.bazel", "del(.spec.renamed)", "del(.spec")
	h.Contains(t, w.Fail(t, "build", "//other:set"), "b.io_caches.yaml: this edit fails: del(.spec\n")
}
