package gazelle

import (
	"bytes"
	"flag"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bazel-contrib/bazel-gazelle/v2/cmd/gazelle/update"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"golang.org/x/tools/txtar"
)

var rewrite = flag.Bool("update", false, "rewrite the want/ files in testdata")

// runLanguages runs Gazelle in a folder, and returns what it logged.
func runLanguages(t *testing.T, dir string, args []string, languages ...language.Language) (string, error) {
	t.Helper()
	var logged bytes.Buffer
	log.SetFlags(0)
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	err := update.Run(t.Context(), languages, dir, append([]string{"update", "-repo_root", dir, "-go_prefix", "example.com/m", "-external", "static"}, args...))
	return strings.ReplaceAll(logged.String(), dir+"/", ""), err
}

// gazelle is a run of Go and this language that must succeed.
func gazelle(t *testing.T, dir string, args ...string) string {
	t.Helper()
	logged, err := runLanguages(t, dir, args, golang.NewV2(), NewV2())
	if err != nil {
		t.Fatalf("%v:\n%s", err, logged)
	}
	return logged
}

// A testCase is a file in testdata. Files under want/ are those that a run creates or changes, and want/log is
// what it says. A line "args: ..." above the files gives Gazelle arguments.
type testCase struct {
	path string
	// inputs has no want/ files.
	inputs *txtar.Archive
	want   []byte
	args   []string
}

func eachCase(t *testing.T, test func(*testing.T, testCase)) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("no cases")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			_, args, _ := strings.Cut(string(archive.Comment), "args: ")
			c := testCase{path: name, inputs: archive, want: txtar.Format(archive), args: strings.Fields(args)}
			archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, "want/") })
			test(t, c)
		})
	}
}

// unpack writes files to a new folder.
func unpack(t *testing.T, files []txtar.File) string {
	t.Helper()
	dir := t.TempDir()
	inputs, err := txtar.FS(&txtar.Archive{Files: files})
	if err == nil {
		err = os.CopyFS(dir, inputs)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// readAll returns the files in a folder.
func readAll(t *testing.T, dir string) (files []txtar.File) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files = append(files, txtar.File{Name: path, Data: data})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// changes returns the files in dir that differ from the inputs, none of which may be gone.
func changes(t *testing.T, inputs []txtar.File, dir string) (changed []txtar.File) {
	t.Helper()
	before := map[string][]byte{}
	for _, f := range inputs {
		before[f.Name] = f.Data
	}
	for _, f := range readAll(t, dir) {
		if data, ok := before[f.Name]; !ok || !bytes.Equal(data, f.Data) {
			changed = append(changed, txtar.File{Name: "want/" + f.Name, Data: f.Data})
		}
		delete(before, f.Name)
	}
	for name := range before {
		t.Errorf("%s is gone", name)
	}
	return changed
}

func format(files []txtar.File) string { return string(txtar.Format(&txtar.Archive{Files: files})) }

func TestCases(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		dir := unpack(t, c.inputs.Files)
		logged := gazelle(t, dir, c.args...)
		first := changes(t, c.inputs.Files, dir)
		gazelle(t, dir, c.args...)
		if a, b := format(first), format(changes(t, c.inputs.Files, dir)); a != b {
			t.Errorf("a second run changed\n%s\ninto\n%s", a, b)
		}
		first = append(first, txtar.File{Name: "want/log", Data: []byte(logged)})
		got := txtar.Format(&txtar.Archive{Comment: c.inputs.Comment, Files: slices.Concat(c.inputs.Files, first)})
		if *rewrite {
			if err := os.WriteFile(c.path, got, 0o644); err != nil {
				t.Fatal(err)
			}
		} else if !bytes.Equal(got, c.want) {
			t.Errorf("got:\n%s\nif that is right, run go test ./gazelle -update", format(first))
		}
	})
}

func TestStopsAndWritesNothing(t *testing.T) {
	const twoFiles = "-- p/a.go --\npackage p\n-- p/b.go --\npackage p\n-- p/b_test.go --\npackage p_test\n"
	const listed = twoFiles + "-- p/BUILD.bazel --\nbroken(\n-- all/BUILD.bazel --\n# gazelle:kube_crds //...\n"
	usual := func() []language.Language { return []language.Language{golang.NewV2(), NewV2()} }
	for name, c := range map[string]struct {
		files, args, want string
		languages         []language.Language
	}{
		"before Go":                       {twoFiles, "", "must be listed after Go", []language.Language{NewV2(), golang.NewV2()}},
		"before Go, lazily":               {twoFiles, "-index=lazy -r=false p", "must be listed after Go", []language.Language{NewV2(), golang.NewV2()}},
		"strict":                          {twoFiles + "-- BUILD.bazel --\n# gazelle:openapi maybe\n", "-strict", "BUILD.bazel:1: # gazelle:openapi maybe", usual()},
		"a broken file above":             {twoFiles + "-- BUILD.bazel --\nbroken(\n", "", "BUILD.bazel:3:1: syntax error", usual()},
		"a broken file in a list":         {listed, "", "p/BUILD.bazel:3:1: syntax error", usual()},
		"a broken file in a list, lazily": {listed, "-index=lazy -r=false all", "p/BUILD.bazel:3:1: syntax error", usual()},
	} {
		t.Run(name, func(t *testing.T) {
			inputs := txtar.Parse([]byte(c.files)).Files
			dir := unpack(t, inputs)
			if logged, err := runLanguages(t, dir, strings.Fields(c.args), c.languages...); err == nil || !strings.Contains(logged, c.want) {
				t.Errorf("got %v, after:\n%s", err, logged)
			}
			if changed := changes(t, inputs, dir); changed != nil {
				t.Errorf("wrote:\n%s", format(changed))
			}
		})
	}
}

// What the Go language only reports is no reason to stop.
func TestGoesOn(t *testing.T) {
	inputs := txtar.Parse([]byte(`
-- two/x.go --
package x
-- two/y.go --
package x_test
-- broken/BUILD.bazel --
broken(
-- api/doc.go --
// +k8s:openapi-gen=true
package api
`)).Files
	dir := unpack(t, inputs)
	gazelle(t, dir)
	if got := format(changes(t, inputs, dir)); !strings.Contains(got, `name = "api_openapi"`) {
		t.Errorf("wrote:\n%s", got)
	}
}
