// Package excerpts checks the manual's quotations from the examples.
//
// Such a code block has `example=<name>/<path>` after its language. Its text must be in that file, but for white
// space. A line with only `...` stands for text that is left out.
package excerpts

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

var (
	block = regexp.MustCompile("(?s)```\\w+ example=(\\S+)\n(.*?)```")
	gap   = regexp.MustCompile(`(?m)^\s*\.\.\.$`)
)

// CheckSources checks the excerpts of all examples' source files.
func CheckSources(t *testing.T) {
	t.Helper()
	check(t, h.Path("examples"), func(path string) (string, bool) { return path, !strings.Contains(path, "/bazel-bin/") })
}

// CheckOutputs checks the excerpts of one example's outputs, in a workspace that has built all its targets.
func CheckOutputs(t *testing.T, example string, w *h.Workspace) {
	t.Helper()
	check(t, w.Path("bazel-bin"), func(path string) (string, bool) { return strings.CutPrefix(path, example+"/bazel-bin/") })
}

// check compares each excerpt that locate accepts with the file in dir that it gives.
func check(t *testing.T, dir string, locate func(path string) (string, bool)) {
	t.Helper()
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	pages, err := filepath.Glob(h.Path("docs/*.md"))
	h.Check(t, err)
	checked := 0
	for _, page := range pages {
		for _, m := range block.FindAllStringSubmatch(h.Read(t, page), -1) {
			path, ok := locate(m[1])
			if !ok {
				continue
			}
			checked++
			rest := words(h.Read(t, dir, path))
			for _, part := range gap.Split(m[2], -1) {
				if _, rest, ok = strings.Cut(rest, words(part)); !ok {
					t.Errorf("docs/%s shows text that %s lacks:\n%s", filepath.Base(page), m[1], part)
					break
				}
			}
		}
	}
	if checked == 0 {
		t.Error("the manual has no such excerpt")
	}
}
