package gazelle

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// A user edits one folder at random, and remembers what must survive.
type user struct {
	*rand.Rand
	t        *testing.T
	dir      string
	comments []string
	// rules holds the text of each hand-written rule, without its comments, by name.
	rules map[string]string
}

func (u *user) write(name, text string) {
	u.t.Helper()
	path := filepath.Join(u.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		u.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) build() string {
	data, err := os.ReadFile(filepath.Join(u.dir, "p/BUILD.bazel"))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(data)
}

func (u *user) pick(choices ...string) string { return choices[u.IntN(len(choices))] }

func (u *user) editSources() {
	u.write("p/doc.go", u.pick("", "", "// +k8s:openapi-gen=true\n", "// +k8s:openapi-model-package=com.example\n")+"package p\n")
	// Imports come and go, and with them the deps that Gazelle merges last.
	imports := func() string {
		return u.pick("", "import _ \"example.com/m/api\"\n", "import _ \"example.com/m/other\"\n", "import (\n_ \"example.com/m/api\"\n_ \"example.com/m/other\"\n)\n")
	}
	u.write("p/p_test.go", "package p\n"+imports())
	u.write("p/types.go", "package p\n\n"+imports()+u.pick("", "", "// +k8s:openapi-gen=true\n")+u.pick("type A struct{}\n", "type A string\n"))
	u.write("p/zz_generated.openapi.go", "package p\n"+imports())
	for _, name := range []string{"doc.go", "p_test.go", "types.go", "zz_generated.openapi.go"} {
		if u.IntN(3) == 0 {
			if err := os.Remove(filepath.Join(u.dir, "p", name)); err != nil {
				u.t.Fatal(err)
			}
		}
	}
}

// editBuild adds a comment, a directive or a rule, at any line where it is valid.
func (u *user) editBuild() {
	lines := strings.Split(u.build(), "\n")
	at, id := u.IntN(len(lines)), len(u.comments)+len(u.rules)
	above := strings.Join(lines[:at], "\n")
	topLevel := strings.Count(above, "(") == strings.Count(above, ")")
	comment := fmt.Sprintf("# note %d.", id)
	switch kind := u.IntN(4); {
	case kind == 0 && lines[at] != "" && !strings.Contains(lines[at], "#"):
		lines[at] += "  " + comment
	case kind == 1 && topLevel:
		comment = u.pick(fmt.Sprintf("# gazelle:exclude file%d.go", id), "# gazelle:openapi_packages //api/...", "# gazelle:openapi_strict true", "# gazelle:openapi_strict false", "# gazelle:openapi off")
		lines = slices.Insert(lines, at, comment+u.pick("", "\n"))
	case kind == 2 && topLevel:
		name := fmt.Sprint("mine", id)
		text := u.pick("filegroup(name = %q)", `go_openapi_library(name = %q, importpath = "example.com/m/other", packages = ["//api"])`,
			`go_openapi_library(name = %q, srcs = ["doc.go"], importpath = "example.com/m/p", references = "include")`)
		text = fmt.Sprintf(text, name)
		u.rules[name] = describe(u.parse(text).Rules[0])
		u.write("p/BUILD.bazel", strings.Join(slices.Insert(lines, at, text), "\n"))
		return
	default:
		lines = slices.Insert(lines, at, strings.Repeat("    ", strings.Count(lines[at], "    "))+comment)
	}
	u.comments = append(u.comments, comment)
	u.write("p/BUILD.bazel", strings.Join(lines, "\n"))
}

// sortGoSrcs hides what Gazelle's Go language needs two runs for: sorting srcs around a comment.
func (u *user) sortGoSrcs(text string) string {
	f := u.parse(text)
	for _, r := range f.Rules {
		if r.Kind() == "go_library" {
			r.SetAttr("srcs", slices.Sorted(slices.Values(r.AttrStrings("srcs"))))
		}
	}
	return string(f.Format())
}

func (u *user) parse(text string) *rule.File {
	u.t.Helper()
	f, err := rule.LoadData("BUILD.bazel", "p", []byte(text))
	if err != nil {
		u.t.Fatalf("%v in:\n%s", err, text)
	}
	return f
}

func describe(r *rule.Rule) string {
	text := r.Kind()
	for _, attr := range slices.Sorted(slices.Values(r.AttrKeys())) {
		text += " " + attr + "=" + bzl.FormatString(query.Bare(r.Attr(attr)))
	}
	return strings.NewReplacer(" ", "", "\n", "", ",", "").Replace(text)
}

// lost returns something that the user wrote and the file lacks, or "".
func (u *user) lost() string {
	text := u.build()
	for i, comment := range u.comments {
		if written := len(slices.DeleteFunc(slices.Clone(u.comments[:i+1]), func(c string) bool { return c != comment })); strings.Count(text, comment) < written {
			return comment
		}
	}
	for name, want := range u.rules {
		if r := query.First(u.parse(text).Rules, query.Named(name)); r == nil || describe(r) != want {
			return name
		}
	}
	return ""
}

func TestRandomEditsLoseNothing(t *testing.T) {
	for seed := range uint64(150) {
		u := &user{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, dir: t.TempDir(), rules: map[string]string{}}
		u.write("api/doc.go", "// +k8s:openapi-gen=true\npackage api\n")
		u.write("other/other.go", "package other\n")
		// In a file that doesn't mention us, Go drops comments as it always has.
		u.write("p/BUILD.bazel", "# gazelle:openapi package\n")
		run := func() string {
			gazelle(t, u.dir)
			return u.build()
		}
		for range 6 {
			u.editSources()
			for range u.IntN(5) {
				u.editBuild()
			}
			before, once := u.build(), run()
			if lost := u.lost(); lost != "" {
				t.Fatalf("seed %d: %q was lost when\n%s\nbecame\n%s", seed, lost, before, once)
			}
			if twice := run(); u.sortGoSrcs(twice) != u.sortGoSrcs(once) {
				t.Fatalf("seed %d: after\n%s\na second run changed\n%s\ninto\n%s", seed, before, once, twice)
			}
		}
	}
}
