// Package e2e runs real Bazel on scratch workspaces. Starting one is slow, so each test has many subtests.
package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/excerpts"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

type subtest struct {
	name string
	run  func(*testing.T, *h.Workspace)
}

func runAll(t *testing.T, w *h.Workspace, subtests ...subtest) {
	for _, s := range subtests {
		t.Run(s.name, func(t *testing.T) { s.run(t, w) })
	}
}

func TestMonorepo(t *testing.T) {
	w := h.CopyExample(t, "monorepo")
	h.Contains(t, checkExample(t, w), "--- PASS: TestKubectlExplains")
	runAll(t, w,
		subtest{"outputs in the manual", func(t *testing.T, w *h.Workspace) { excerpts.CheckOutputs(t, "monorepo", w) }},
		subtest{"documents", testDocuments},
		subtest{"document errors", testDocumentErrors},
		subtest{"names link no kube-openapi", testNamesOnly},
		subtest{"new package", testNewPackage},
		subtest{"violations", testViolations},
		subtest{"write back", testWriteBack},
		subtest{"work avoided", testWorkAvoided},
		subtest{"kube work avoided", testKubeWorkAvoided},
		subtest{"kube remote cache", testKubeRemoteCache},
		subtest{"kube errors", testKubeErrors},
		subtest{"another version's conversion", testLending},
		subtest{"a failure that passes", testPassingFailure},
		subtest{"plain Go", testOverlay},
		subtest{"editor", testEditor},
		subtest{"fit for remote execution", testActionsAreHermetic},
		subtest{"document compiles once", testDocumentCompilesOnce},
		subtest{"cross-built document", testCrossBuiltDocument},
		subtest{"tidy", testTidy},
		subtest{"side targets outside the runfiles", testRunFlags},
		subtest{"nogo", testNogo},
		// This replaces the files.
		subtest{"as released", testReleased},
	)
}

func testNamesOnly(t *testing.T, w *h.Workspace) {
	for target, want := range map[string]bool{"//api/orders/v1:orders": false, "//pkg/openapi": true} {
		if got := strings.Contains(w.Run(t, "aquery", "mnemonic(GoCompilePkg, "+target+")"), "k8s.io/kube-openapi/pkg/common"); got != want {
			t.Errorf("%s is compiled with kube-openapi: %v", target, got)
		}
	}
}

func testNewPackage(t *testing.T, w *h.Workspace) {
	h.Write(t, w.Path("api/stock/v1/doc.go"), "// +k8s:openapi-gen=true\n// +k8s:openapi-model-package=com.example.stock\npackage v1\n\ntype Shelf struct{}\n")
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "build", "//pkg/openapi", "//pkg/openapi:openapi_openapi")
	h.Contains(t, w.Generated(t, "pkg/openapi:openapi_openapi", "zz_generated.openapi.go"), "stockv1.Shelf{}.OpenAPIModelName():")
	h.Check(t, os.RemoveAll(w.Path("api/stock")))
	w.Run(t, "run", "//:gazelle")
	h.Same(t, "the BUILD file", h.Read(t, w.Dir, "pkg/openapi/BUILD.bazel"), h.Read(t, h.Path("examples/monorepo/pkg/openapi/BUILD.bazel")))
}

// runFix runs the command with which a failure ends.
func runFix(t *testing.T, w *h.Workspace, output, label string) {
	t.Helper()
	h.Contains(t, output, ", run:\nbazel run "+label+"\n")
	w.Run(t, "run", label)
}

func testViolations(t *testing.T, w *h.Workspace) {
	const list = "hack/violations.list"
	clean := h.Read(t, w.Dir, list)
	w.Run(t, "build", "//pkg/openapi:openapi_openapi", "--output_groups=openapi_violations")
	h.Contains(t, w.Generated(t, "pkg/openapi:openapi_openapi", "violations.report"), clean, ",k8s.io/apimachinery/")

	// Two targets that share the list fail at once, and one depends on the other.
	defer w.Edit(t, "plugins/billing/v1/types.go", `json:"street"`, `json:"road"`)()
	defer w.Edit(t, "plugins/shipping/v1/types.go", `json:"to"`, `json:"destination"`)()
	defer w.Edit(t, list, "\n", "\r\n\r\nAPI rule violation: names_match,example.com/shop/plugins/billing/v1,Gone,ID")()
	out := w.Fail(t, "build", "--keep_going", "//plugins/shipping/v1:shipping")
	h.Contains(t, out, "New API rule violations:\nplugins/billing/v1/types.go:17: ", "Fixed, but still listed:\nhack/violations.list:3: ")
	runFix(t, w, out, "//plugins/shipping/v1:shipping_openapi_accept")
	runFix(t, w, out, "//plugins/billing/v1:billing_openapi_accept")
	w.Run(t, "build", "//plugins/...", "//pkg/openapi")
	h.Same(t, "the list", h.Read(t, w.Dir, list), clean+
		"API rule violation: names_match,example.com/shop/plugins/billing/v1,Address,Street\n"+
		"API rule violation: names_match,example.com/shop/plugins/shipping/v1,Parcel,To\n")
}

func testWriteBack(t *testing.T, w *h.Workspace) {
	const names, test = "api/catalog/v1/zz_generated.model_name.go", "//api/catalog/v1:catalog_openapi_write_test"
	fresh, document := h.Read(t, w.Dir, names), h.Read(t, w.Dir, "spec/swagger.json")

	// The stale copy wouldn't compile, and Bazel doesn't try.
	w.Edit(t, names, "in Price", "in Gone")
	w.Run(t, "build", "//api/...")
	out := w.Fail(t, "test", test, "--test_output=errors")
	h.Contains(t, out, "-func (in Gone)", "+func (in Price)")
	runFix(t, w, out, "//api/catalog/v1:catalog_openapi_write")
	h.Same(t, "the copy", h.Read(t, w.Dir, names), fresh)

	h.Write(t, w.Path(names), "package v1\n")
	h.Contains(t, w.Fail(t, "run", "//api/catalog/v1:catalog_openapi_write"), "refusing to overwrite")

	h.Check(t, os.Remove(w.Path(names)))
	w.Edit(t, "spec/swagger.json", "Shop", "Old")
	h.Contains(t, w.Fail(t, "test", test, "//spec:sdk_write_test", "--test_output=errors"), names+" is missing", "spec/swagger.json is stale")
	w.Run(t, "run", "@rules_go_openapi//:write_all")
	h.Same(t, "both copies", h.Read(t, w.Dir, names)+h.Read(t, w.Dir, "spec/swagger.json"), fresh+document)
	w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
	h.Run(t, w.Dir, "go", "vet", "./api/catalog/...")
}

func testWorkAvoided(t *testing.T, w *h.Workspace) {
	const billing, shipping = "//plugins/billing/v1:billing_openapi", "//plugins/shipping/v1:shipping_openapi"
	const file = "plugins/billing/v1/types.go"
	targets := []string{billing, shipping, "//plugins/meta:meta_openapi", "//pkg/openapi:openapi_openapi", "//plugins:plugins_test"}
	defer w.Edit(t, file, "// Invoice asks", "var v = 1\n\nfunc f() int { return 1 }\n\n// Invoice asks")()
	w.Run(t, "build", targets...)
	for _, c := range []struct {
		what, file, old, replacement string
		generated                    []string
	}{
		{"a body", file, "return 1", "return 2", nil},
		{"a variable", file, "v = 1", "v = 2", nil},
		{"a test", "plugins/merge_test.go", "nothing defines", "is undefined", nil},
		{"shifted lines", file, "package v1\n", "package v1\n\n", nil},
		{"a type that shipping doesn't use", file, "who pays", "the payer", []string{billing}},
		{"a type that it uses", file, `= "Abroad"`, `= "Far"`, []string{billing, shipping}},
	} {
		defer w.Edit(t, c.file, c.old, c.replacement)()
		spawns := w.Spawns(t, targets...)
		if got := h.Targets(spawns, "OpenAPIGen"); len(spawns) == 0 || !slices.Equal(got, c.generated) {
			t.Errorf("%s reran OpenAPIGen for %v, among %d actions", c.what, got, len(spawns))
		}
		// Both targets use this summary.
		if got := h.Targets(spawns, "OpenAPISummary"); c.file == file && !slices.Equal(got, []string{billing}) {
			t.Errorf("%s made the summaries %v", c.what, got)
		}
	}
}

// loadAsEditor loads the packages of some files through rules_go's driver.
func loadAsEditor(t *testing.T, w *h.Workspace, files ...string) []*packages.Package {
	t.Helper()
	driver := filepath.Join(t.TempDir(), "driver")
	h.Check(t, os.WriteFile(driver, []byte("#!/bin/sh\nexec \"$GOPACKAGESDRIVER_BAZEL\" run -- @rules_go//go/tools/gopackagesdriver \"$@\"\n"), 0o755))
	var patterns []string
	for _, file := range files {
		patterns = append(patterns, "file="+w.Path(file))
	}
	roots, err := packages.Load(&packages.Config{
		Mode: packages.LoadAllSyntax, Dir: w.Dir,
		Env: append(os.Environ(), "GOPACKAGESDRIVER="+driver, "GOPACKAGESDRIVER_BAZEL="+h.Path("tools/bazel")),
	}, patterns...)
	h.Check(t, err)
	return roots
}

func testEditor(t *testing.T, w *h.Workspace) {
	// The last file calls generated conversions.
	roots := loadAsEditor(t, w, "cmd/apiserver/openapi.go", "plugins/shipping/v1/types.go", "api/orders/v1alpha1/conversion.go")
	var generated []string
	for p := range packages.Postorder(roots) {
		if strings.HasPrefix(p.PkgPath, "example.com/shop/") {
			for _, e := range p.Errors {
				t.Error(e)
			}
			if p.Types.Scope().Lookup("GetOpenAPIDefinitions") != nil && p.Imports["k8s.io/kube-openapi/pkg/common"].Types.Scope().Len() > 0 {
				generated = append(generated, p.PkgPath)
			}
		}
	}
	h.Contains(t, strings.Join(generated, " "), "example.com/shop/pkg/openapi", "example.com/shop/plugins/shipping/v1")
}

func testTidy(t *testing.T, w *h.Workspace) {
	before := h.Read(t, w.Dir, "go.mod") + h.Read(t, w.Dir, "MODULE.bazel")
	w.Run(t, "run", "@rules_go_openapi//:go", "--", "mod", "tidy")
	w.Run(t, "mod", "tidy")
	h.Same(t, "go.mod and MODULE.bazel", h.Read(t, w.Dir, "go.mod")+h.Read(t, w.Dir, "MODULE.bazel"), before)
}

func testRunFlags(t *testing.T, w *h.Workspace) {
	const names, list = "api/catalog/v1/zz_generated.model_name.go", "hack/violations.list"
	fresh := h.Read(t, w.Dir, names)
	commented := "# Accepted for now.\n" + h.Read(t, w.Dir, list)
	for _, flag := range []string{"--run_in_cwd", "--noenable_runfiles"} {
		w.Edit(t, names, "in Price", "in Gone")
		h.Write(t, w.Path(list), commented+"API rule violation: names_match,example.com/shop/plugins/billing/v1,Gone,ID\n")
		w.Run(t, "run", flag, "//api/catalog/v1:catalog_openapi_write")
		w.Run(t, "run", flag, "//plugins/billing/v1:billing_openapi_accept")
		h.Same(t, flag, h.Read(t, w.Dir, names)+h.Read(t, w.Dir, list), fresh+commented)
	}
	w.Run(t, "test", "--noenable_runfiles", "//api/catalog/v1:catalog_openapi_write_test")
}
