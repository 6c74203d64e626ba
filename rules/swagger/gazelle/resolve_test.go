package gazelle

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazel-contrib/bazel-gazelle/v2/cmd/gazelle/update"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
)

func TestAnnotatedPackagesAreListed(t *testing.T) {
	const route = "\n// swagger:route GET /a one\nvar _ int\n"
	dir := t.TempDir()
	put := func(name, text string) {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range map[string]string{
		"docs/doc.go": "// swagger:meta\npackage docs\n\nimport _ \"m/imported\"\n", "imported/a.go": "package imported\n" + route,
		"api/a.go": "package api\n" + route, "cmd/server/main.go": "package main\n\nfunc main() {}\n" + route, "plain/a.go": "package plain\n\nconst s = `" + route + "`\n",
		"godoc/a.go": "package godoc\n\n// Get swagger:route GET /b two\nfunc Get() {}\n", "dash/a.go": "package dash\n\n// - swagger:route GET /c three\nvar _ int\n",
		"docs/tools.go": "//go:build tools\n\npackage docs\n\nimport _ \"m/tagged\"\n", "tagged/a.go": "package tagged\n" + route,
		"admin/docs/doc.go": "// swagger:meta\npackage docs\n", "admin/api/a.go": "package api\n" + route,
		"nested/go.mod": "module n\n", "nested/a.go": "package nested\n" + route, "api/testdata/a.go": "package testdata\n" + route,
	} {
		put(name, text)
	}
	check := func(want map[string]string, args ...string) {
		t.Helper()
		if err := update.Run(t.Context(), []language.Language{golang.NewV2(), NewV2()}, dir, append([]string{"-repo_root", dir, "-go_prefix", "m", "-external", "static"}, args...)); err != nil {
			t.Fatal(err)
		}
		for folder, libraries := range want {
			f, err := rule.LoadFile(filepath.Join(dir, folder, "BUILD.bazel"), folder)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(f.Rules[len(f.Rules)-1].AttrStrings("libraries"), " "); got != libraries {
				t.Errorf("%s has %q", folder, got)
			}
		}
	}
	want := map[string]string{"docs": ":docs //api //cmd/server //dash //godoc //tagged", "admin/docs": ":docs //admin/api"}
	check(want)
	check(want, "-index=lazy", "-r=false", filepath.Join(dir, "docs"))
	put("docs/doc.go", "package docs\n")
	check(map[string]string{"docs": ""})
}
