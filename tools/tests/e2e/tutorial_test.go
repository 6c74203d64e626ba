package e2e

import (
	"regexp"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

var fence = regexp.MustCompile("(?s)```(\\w+) ?(\\w*)=?(\\S*)\n(.*?)```")

// follow does what a page's code blocks say, in order. An sh block is run. A word after the language says more:
// "fails" for a command that must, "file=<path>" to save the block, "in=<path>" for an excerpt of a file, and
// "printed" for one of what the last command printed.
func follow(t *testing.T, w *h.Workspace, page string) {
	t.Helper()
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	printed := ""
	for _, m := range fence.FindAllStringSubmatch(page, -1) {
		switch language, use, path, text := m[1], m[2], m[3], m[4]; {
		case language == "sh":
			stdout, stderr, err := w.Shell(text)
			if printed = stdout + stderr; (err != nil) != (use == "fails") {
				t.Fatalf("%s gave: %v", text, err)
			}
		case use == "file":
			h.Write(t, w.Path(path), text)
		case use == "in":
			h.Contains(t, words(h.Read(t, w.Dir, path)), words(text))
		case use == "printed":
			h.Contains(t, printed, text)
		}
	}
}

func testReadme(t *testing.T, w *h.Workspace) {
	w.Empty(t)
	setUp(t, w, useCheckout())
	h.Run(t, w.Dir, "go", "mod", "init", "example.com/empty")
	steps, _, _ := strings.Cut(h.Read(t, h.Path("README.md")), "## What a tag gives")
	follow(t, w, steps)
}

func testTutorial(t *testing.T, w *h.Workspace) {
	w.Empty(t)
	setUp(t, w, useCheckout())
	follow(t, w, h.Read(t, h.Path("docs/tutorial.md")))
}
