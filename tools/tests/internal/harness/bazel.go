package harness

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Workspace is a scratch Bazel workspace outside the checkout.
type Workspace struct {
	Dir string
	Env []string
}

// NewWorkspace makes an empty folder whose Bazel server and outputs go when the test ends.
func NewWorkspace(t testing.TB, env ...string) *Workspace {
	t.Helper()
	w := &Workspace{Dir: filepath.Join(t.TempDir(), "workspace"), Env: env}
	t.Cleanup(func() {
		if _, _, err := w.Try("clean", "--expunge"); err != nil {
			t.Log(err)
		}
	})
	return w
}

// CopyExample makes a workspace of an example, using the rules in the checkout.
func CopyExample(t testing.TB, name string, env ...string) *Workspace {
	t.Helper()
	w := NewWorkspace(t, env...)
	Copy(t, Path("examples", name), w.Dir)
	w.Edit(t, "MODULE.bazel", `"../..`, `"`+Path())
	return w
}

// Path returns a path in the workspace.
func (w *Workspace) Path(elem ...string) string {
	return filepath.Join(append([]string{w.Dir}, elem...)...)
}

// Empty removes every file, so that another project can use the same server and fetched modules.
func (w *Workspace) Empty(t testing.TB) {
	t.Helper()
	entries, err := os.ReadDir(w.Dir)
	Check(t, err)
	for _, entry := range entries {
		Check(t, os.RemoveAll(w.Path(entry.Name())))
	}
}

// Edit replaces text in a file, and returns the function that undoes it.
func (w *Workspace) Edit(t testing.TB, path, old, replacement string) (undo func()) {
	t.Helper()
	before := Read(t, w.Dir, path)
	if !strings.Contains(before, old) {
		t.Fatalf("%s has no %q", path, old)
	}
	Write(t, w.Path(path), strings.ReplaceAll(before, old, replacement))
	return func() { Write(t, w.Path(path), before) }
}

// Try runs a Bazel command.
func (w *Workspace) Try(command string, args ...string) (stdout, stderr string, err error) {
	return Try(w.Dir, w.Env, Path("tools/bazel"), append([]string{command, "--noshow_progress", "--color=no"}, args...)...)
}

// Shell runs commands as a user would type them, with tools/bazel as their bazel. It stops at the first failure.
func (w *Workspace) Shell(commands string) (stdout, stderr string, err error) {
	env := []string{"PATH=" + Path("tools") + string(os.PathListSeparator) + os.Getenv("PATH"), "GOTOOLCHAIN=local", "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@example.com"}
	// sh -e would go on after a failure on the left of &&.
	return Try(w.Dir, append(env, w.Env...), "sh", "-ec", strings.ReplaceAll(commands, " && ", "\n"))
}

// Run runs a Bazel command that must succeed, and returns both of its streams.
func (w *Workspace) Run(t testing.TB, command string, args ...string) string {
	t.Helper()
	stdout, stderr, err := w.Try(command, args...)
	Check(t, err)
	return stdout + stderr
}

// Fail runs a Bazel command that must fail, and returns both of its streams.
func (w *Workspace) Fail(t testing.TB, command string, args ...string) string {
	t.Helper()
	stdout, stderr, err := w.Try(command, args...)
	if err == nil {
		t.Fatalf("bazel %s %v succeeded:\n%s%s", command, args, stdout, stderr)
	}
	return stdout + stderr
}

// Generated returns a file that the go_openapi_library with this label has built.
func (w *Workspace) Generated(t testing.TB, label, name string) string {
	t.Helper()
	return Read(t, w.Dir, "bazel-bin", strings.Replace(label, ":", "/", 1)+"_", name)
}

// A Spawn is an entry of the execution log: an action that ran, or was looked up in a cache.
type Spawn struct {
	Mnemonic, TargetLabel, Runner string
	Metrics                       struct{ TotalTime string }
	// ActualOutputs has the files of a folder one by one.
	ActualOutputs []struct {
		Path   string
		Digest struct{ Hash string }
	}
}

// Spawns builds, and returns the execution log.
func (w *Workspace) Spawns(t testing.TB, args ...string) []Spawn {
	t.Helper()
	return w.SpawnsOf(t, "build", args...)
}

// SpawnsOf is Spawns for any command that builds.
func (w *Workspace) SpawnsOf(t testing.TB, command string, args ...string) (spawns []Spawn) {
	t.Helper()
	log := filepath.Join(t.TempDir(), "log.json")
	w.Run(t, command, append([]string{"--execution_log_json_file=" + log}, args...)...)
	for decoder := json.NewDecoder(strings.NewReader(Read(t, log))); decoder.More(); {
		var s Spawn
		Check(t, decoder.Decode(&s))
		spawns = append(spawns, s)
	}
	return spawns
}

// Targets returns the sorted labels of the spawns with a mnemonic.
func Targets(spawns []Spawn, mnemonic string) (labels []string) {
	for _, s := range spawns {
		if s.Mnemonic == mnemonic {
			labels = append(labels, strings.TrimPrefix(s.TargetLabel, "@@"))
		}
	}
	slices.Sort(labels)
	return labels
}

// ModuleDir downloads a module version, and returns its folder.
func ModuleDir(t testing.TB, module string) string {
	t.Helper()
	var download struct{ Dir string }
	Check(t, json.Unmarshal([]byte(Run(t, t.TempDir(), "go", "mod", "download", "-json", module)), &download))
	return download.Dir
}

// DiskCache returns the folder that tools/bazel gives to --disk_cache.
func DiskCache(t testing.TB) string {
	t.Helper()
	caches, err := os.UserCacheDir()
	Check(t, err)
	return filepath.Join(caches, "rules_go_openapi/disk")
}
