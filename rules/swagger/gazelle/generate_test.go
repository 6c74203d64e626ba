package gazelle

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
)

func TestGenerate(t *testing.T) {
	const meta, plain = "// swagger:meta\npackage p\n", "package p\n\nconst s = `\nswagger:meta`\n"
	const load, ours = `load("@x//:defs.bzl", "go_swagger_spec")` + "\n", `go_swagger_spec(name = "p_swagger", libraries = [":p"])` + "\n"
	for name, c := range map[string]struct{ source, build, written, removed string }{
		"new":               {source: meta, written: "p_swagger"},
		"renamed":           {source: meta, build: `go_swagger_spec(name = "mine", libraries = [":p"])`, written: "mine"},
		"annotation gone":   {source: plain, build: load + ours, removed: "p_swagger"},
		"user's attribute":  {source: plain, build: `go_swagger_spec(name = "p_swagger", libraries = [":p"], base = "b.json")`},
		"user's libraries":  {source: plain, build: `go_swagger_spec(name = "api", libraries = [":p", "//routes"])`},
		"user's file name":  {source: plain, build: `go_swagger_spec(name = "api", libraries = [":p"], out = "api.yaml")`},
		"directive below":   {source: plain, build: ours + "# gazelle:exclude x\n"},
		"licence over load": {source: plain, build: "# Copyright\n" + load + ours},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(c.source), 0o644); err != nil {
				t.Fatal(err)
			}
			file, err := rule.LoadData("BUILD.bazel", "p", []byte(c.build))
			if err != nil {
				t.Fatal(err)
			}
			lib := rule.NewRule("go_library", "p")
			lib.SetAttr("srcs", []string{"p.go"})
			result, err := newLang().Generate(t.Context(), language.GenerateArgs{Config: config.New(), Dir: dir, File: file, OtherGen: []*rule.Rule{lib}})
			if written, removed := names(result.Gen), names(result.Empty); err != nil || written != c.written || removed != c.removed {
				t.Errorf("wrote %q and removed %q: %v", written, removed, err)
			}
		})
	}
}

func TestListedBeforeGo(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a.go": "package a", "a_test.go": "package a_test", "b.go": "package a_test"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	// Go gives no library for two packages either.
	for files, fails := range map[string]bool{"a.go a_test.go": true, "a.go b.go": false} {
		l := newLang()
		_, err := l.Generate(t.Context(), language.GenerateArgs{Config: config.New(), Dir: dir, RegularFiles: strings.Fields(files)})
		if err = errors.Join(err, l.OnResolve(t.Context())); (err != nil) != fails {
			t.Errorf("%s: got %v", files, err)
		}
	}
}

func names(rules []*rule.Rule) (all string) {
	for _, r := range rules {
		all += r.Name()
	}
	return all
}
