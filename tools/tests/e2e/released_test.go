package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// useReleased replaces a workspace's files with an example as a release had it. Gazelle must change nothing.
func useReleased(t *testing.T, w *h.Workspace, archive string) {
	t.Helper()
	w.Empty(t)
	h.Extract(t, strings.ReplaceAll(h.Read(t, archive), `path = "../..`, `path = "`+h.Path()), w.Dir)
	w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
}

// buildAndTest is for an example, which may have no test.
func buildAndTest(t *testing.T, w *h.Workspace) {
	t.Helper()
	w.Run(t, "build", "//...")
	if tests, _, err := w.Try("query", "tests(//...)"); err != nil || tests != "" {
		w.Run(t, "test", "//...", "--test_output=errors")
	}
}

// testReleased is the promise that an upgrade changes nothing. The example is under strict, and has
// a violation list and written-back files.
func testReleased(t *testing.T, w *h.Workspace) {
	useReleased(t, w, "../testdata/released/651558f.txtar")
	h.Contains(t, w.Run(t, "test", "//..."), "5 tests pass")
}

// TestLaterReleases is the same promise for the releases that have a folder, with all their examples.
func TestLaterReleases(t *testing.T) {
	h.SkipIfShort(t)
	archives, err := filepath.Glob("../testdata/released/*/*.txtar")
	if h.Check(t, err); archives == nil {
		t.Fatal("no releases")
	}
	w := h.NewWorkspace(t)
	h.Write(t, w.Path("MODULE.bazel"), "")
	for _, archive := range archives {
		t.Run(strings.TrimPrefix(archive, "../testdata/released/"), func(t *testing.T) {
			useReleased(t, w, archive)
			buildAndTest(t, w)
		})
	}
}
