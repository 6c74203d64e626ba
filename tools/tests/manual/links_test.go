package manual

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

var (
	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`) // one with a colon is a URL
	pageMention = regexp.MustCompile(`[^\w/](docs/[\w-]+\.md(?:#[\w-]+)?)`)
)

// anchors returns those that GitHub gives the headings of a page.
func anchors(page string) (found []string) {
	for _, m := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		found = append(found, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return found
}

// Every relative link in a Markdown file, and every page that a source file names, leads to a file and a heading.
func TestLinks(t *testing.T) {
	files := h.Run(t, h.Path(), "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!*testdata/*")
	checked := 0
	for from := range strings.SplitSeq(strings.TrimSuffix(files, "\x00"), "\x00") {
		text, pattern, dir := h.Read(t, h.Path(from)), pageMention, ""
		if path.Ext(from) == ".md" {
			text, pattern, dir = codeBlock.ReplaceAllString(text, ""), link, path.Dir(from)
		}
		for _, m := range pattern.FindAllStringSubmatch(text, -1) {
			checked++
			file, anchor, _ := strings.Cut(m[1], "#")
			target := h.Path(dir, file)
			if file == "" {
				target = h.Path(from)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which doesn't exist", from, m[1])
			} else if anchor != "" && !slices.Contains(anchors(h.Read(t, target)), anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", from, m[1])
			}
		}
	}
	if checked == 0 {
		t.Error("no link was found")
	}
}
