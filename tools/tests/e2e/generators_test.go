package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const ordersKube, ordersMocks = "//orders:orders_kube", "//orders:generated"

// TestGenerators is for the generators that users declare.
func TestGenerators(t *testing.T) {
	w := h.CopyExample(t, "generators")
	checkExample(t, w)
	runAll(t, w,
		subtest{"same bytes as with go list", testDeclaredBytes},
		subtest{"work avoided", testDeclaredWorkAvoided},
		subtest{"errors", testDeclaredErrors},
		subtest{"editor", testDeclaredInEditor},
		subtest{"plain Go", testDeclaredInPlainGo},
		subtest{"runfiles, data and PATH", testProgramsAndData},
		// This replaces the files.
		subtest{"the manual's page", testGeneratorsPage},
	)
}

func testDeclaredBytes(t *testing.T, w *h.Workspace) {
	plain, bin := t.TempDir(), t.TempDir()
	h.Copy(t, w.Dir, plain)
	h.Run(t, plain, "go", "build", "-o", bin, "./tools/getters", "golang.org/x/tools/cmd/stringer")
	h.Run(t, filepath.Join(plain, "tools/pinned"), "go", "build", "-o", bin, "go.uber.org/mock/mockgen")
	w.Run(t, "build", ordersKube, ordersMocks)
	// mockgen comes last, since it needs a package that compiles.
	for _, c := range []struct{ target, built, file, command string }{
		{ordersKube, "", "zz_generated.strings.go", "stringer -type=Status -linecomment -output=zz_generated.strings.go"},
		{ordersKube, "", "zz_generated.getters.go", "getters -header=../tools/header.txt -output=zz_generated.getters.go example.com/generators/orders"},
		{ordersMocks, "folder/", "mocks/mocks.go", "mockgen -destination=./mocks/mocks.go -package=mocks example.com/generators/orders Store"},
	} {
		h.Run(t, filepath.Join(plain, "orders"), "sh", "-c", `PATH=$0:$PATH `+c.command, bin)
		h.Same(t, c.file, w.Generated(t, c.target[2:], c.built+c.file), h.Read(t, plain, "orders", c.file))
	}
}

func testDeclaredWorkAvoided(t *testing.T, w *h.Workspace) {
	w.Run(t, "build", ordersKube, ordersMocks)
	undo := w.Edit(t, "orders/orders.go", "shipping %s", "sending %s")
	spawns := w.Spawns(t, ordersKube, ordersMocks)
	if len(spawns) == 0 || slices.ContainsFunc(spawns, func(s h.Spawn) bool { return s.Mnemonic != "KubeStub" }) {
		t.Errorf("an edit to a body ran %+v", spawns)
	}
	undo()
	defer w.Edit(t, "orders/orders.go", "// on its way", "// under way")()
	w.Run(t, "build", ordersKube)
	h.Contains(t, w.Generated(t, ordersKube[2:], "zz_generated.strings.go"), "under way")
}

func testDeclaredErrors(t *testing.T, w *h.Workspace) {
	for _, c := range []struct{ file, old, replacement, target, want string }{
		{"orders/orders.go", "// +stringer\n", "// +stringer=Order\n", ordersKube, "orders/orders.go:27: stringer: no values defined for types: Order"},
		{"tools/BUILD.bazel", `"-output={out}",` + "\n    ],\n    tool = \"stringer\"", `], tool = "stringer"`, ordersKube, "wrote orders/status_string.go, but its output must be orders/zz_generated.strings.go"},
		{"tools/BUILD.bazel", `"-destination={out}/mocks/mocks.go",`, "", ordersMocks, "mockgen wrote nothing"},
		{"tools/BUILD.bazel", `imports = ["@org_uber_go_mock//gomock"],`, "", ordersMocks, "imports go.uber.org/mock/gomock, which is not among"},
		{"tools/BUILD.bazel", `tool = "stringer"`, `tool = "stringy"`, ordersKube, "go.mod has no tool line for stringy"},
	} {
		undo := w.Edit(t, c.file, c.old, c.replacement)
		h.Contains(t, w.Fail(t, "build", c.target), c.want)
		undo()
	}
}

func testDeclaredInEditor(t *testing.T, w *h.Workspace) {
	var loaded []string
	for p := range packages.Postorder(loadAsEditor(t, w, "orders/orders_test.go")) {
		if strings.HasPrefix(p.PkgPath, "example.com/generators/") {
			for _, e := range p.Errors {
				t.Error(e)
			}
			loaded = append(loaded, p.Types.Scope().Names()...)
		}
	}
	h.Contains(t, strings.Join(loaded, " "), "NewMockStore", "_Status_name")
}

func testDeclaredInPlainGo(t *testing.T, w *h.Workspace) {
	const passed = "ok  \texample.com/generators/orders"
	h.Contains(t, w.Run(t, "run", "@rules_go_openapi//:go", "--", "test", "./orders/..."), passed)

	w.Edit(t, "BUILD.bazel", "# gazelle:openapi_header", "# gazelle:openapi_write_back true\n# gazelle:openapi_header")
	w.Edit(t, "orders/BUILD.bazel", `name = "generated",`, `name = "generated", write_back = True,`)
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "run", "@rules_go_openapi//:write_all")
	h.Contains(t, h.Run(t, w.Dir, "go", "test", "./orders/..."), passed)
	w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
	w.Run(t, "test", "//orders/...")

	defer w.Edit(t, "orders/orders.go", "type Store interface {", "type Store interface {\n\tClose()")()
	h.Contains(t, w.Fail(t, "test", ordersMocks+"_write_test", "--test_output=errors"), "orders/mocks/mocks.go is stale")
}

func testProgramsAndData(t *testing.T, w *h.Workspace) {
	const want = "# DO NOT EDIT. 2020\n- the tool's runfile\n- the assistant's runfile\n- data\n"
	h.Extract(t, h.Read(t, "../testdata/programs.txtar"), w.Dir)
	defer func() { h.Check(t, os.RemoveAll(w.Path("stamp"))) }()
	w.Run(t, "build", "//stamp:stamp.yaml")
	h.Same(t, "the output", h.Read(t, w.Dir, "bazel-bin/stamp/stamp.yaml"), want)
	w.Run(t, "run", "//stamp:files_write")
	h.Same(t, "the copy", h.Read(t, w.Dir, "stamp/stamp.yaml"), want)

	w.Edit(t, "stamp/assistant.txt", "runfile", "new runfile")
	h.Contains(t, w.Fail(t, "test", "//stamp:files_write_test", "--test_output=errors"), "+- the assistant's new runfile")
}

func testGeneratorsPage(t *testing.T, w *h.Workspace) {
	w.Empty(t)
	setUp(t, w, useCheckout())
	h.Run(t, w.Dir, "go", "mod", "init", "example.com/paint")
	steps, _, _ := strings.Cut(h.Read(t, h.Path("docs/generators.md")), "## go_generator")
	follow(t, w, steps)
}
