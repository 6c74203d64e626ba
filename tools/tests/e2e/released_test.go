package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// testReleased is the promise that an upgrade changes nothing. The example is under strict, and has
// a violation list and written-back files.
func testReleased(t *testing.T, w *h.Workspace) {
	releases, err := filepath.Glob("../testdata/released/*.txtar")
	if h.Check(t, err); releases == nil {
		t.Fatal("no releases")
	}
	for _, release := range releases {
		w.Empty(t)
		h.Extract(t, strings.Replace(h.Read(t, release), `"../..`, `"`+h.Path(), 1), w.Dir)
		w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
		h.Contains(t, w.Run(t, "test", "//..."), "5 tests pass")
	}
}
