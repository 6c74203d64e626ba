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
	"github.com/bazelbuild/bazel-gazelle/language"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"golang.org/x/tools/txtar"
)

var rewrite = flag.Bool("update", false, "rewrite the want/ files in testdata")

// gazelle runs Gazelle in a folder, and returns what it logged.
func gazelle(t *testing.T, dir string, args []string, languages ...language.Language) (string, error) {
	t.Helper()
	var logged bytes.Buffer
	log.SetFlags(0)
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	err := update.Run(t.Context(), languages, dir, append([]string{"update", "-repo_root", dir, "-go_prefix", "example.com/m", "-external", "static"}, args...))
	return strings.ReplaceAll(logged.String(), dir+"/", ""), err
}

// TestCases runs each testdata/*.txtar. Files under want/ are those that a run creates or changes,
// and want/log is what it says. A line "args: ..." above the files gives Gazelle arguments.
func TestCases(t *testing.T) {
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
			want := txtar.Format(archive)
			archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, "want/") })
			dir := t.TempDir()
			inputs, err := txtar.FS(archive)
			if err == nil {
				err = os.CopyFS(dir, inputs)
			}
			if err != nil {
				t.Fatal(err)
			}
			_, args, _ := strings.Cut(string(archive.Comment), "args: ")
			run := func() []txtar.File {
				logged, err := gazelle(t, dir, strings.Fields(args), golang.NewLanguage(), NewLanguage())
				if err != nil {
					t.Fatal(err)
				}
				return append(changes(t, inputs, dir), txtar.File{Name: "want/log", Data: []byte(logged)})
			}
			first, second := run(), run()
			if a, b := txtar.Format(&txtar.Archive{Files: first[:len(first)-1]}), txtar.Format(&txtar.Archive{Files: second[:len(second)-1]}); !bytes.Equal(a, b) {
				t.Errorf("a second run changed\n%s\ninto\n%s", a, b)
			}
			got := txtar.Format(&txtar.Archive{Comment: archive.Comment, Files: slices.Concat(archive.Files, first)})
			if *rewrite {
				if err := os.WriteFile(name, got, 0o644); err != nil {
					t.Fatal(err)
				}
			} else if !bytes.Equal(got, want) {
				t.Errorf("got:\n%s\nif that is right, run go test ./gazelle -update", txtar.Format(&txtar.Archive{Files: first}))
			}
		})
	}
}

// changes returns the files in dir that differ from the inputs, none of which may be gone.
func changes(t *testing.T, inputs fs.FS, dir string) (changed []txtar.File) {
	t.Helper()
	for i, tree := range []fs.FS{inputs, os.DirFS(dir)} {
		err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			before, _ := fs.ReadFile(inputs, path)
			after, err := os.ReadFile(filepath.Join(dir, path))
			if i == 1 && !bytes.Equal(before, after) {
				changed = append(changed, txtar.File{Name: "want/" + path, Data: after})
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return changed
}

func TestListedBeforeGo(t *testing.T) {
	if _, err := gazelle(t, t.TempDir(), nil, NewLanguage(), golang.NewLanguage()); err == nil || !strings.Contains(err.Error(), "must be listed after Go") {
		t.Errorf("got %v", err)
	}
}
