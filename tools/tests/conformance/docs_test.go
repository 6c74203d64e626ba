package conformance

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func matches(pattern, text string) (found []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, strings.Join(m[1:], ""))
	}
	return found
}

// The tables of flags, directives, warnings and checks must list exactly what the source has. The package manual
// generates the tables of attributes.
func TestReferencesMatchTheSource(t *testing.T) {
	for _, c := range []struct {
		page, section, pattern string
		sources                []string
	}{
		{"rules.md", "| Flag in", `label_flag\(\s*name = "(\w+)"`, []string{"rules/BUILD.bazel"}},
		{"gazelle.md", "## Directives", `[\t ]"((?:openapi|kube)\w*)"[,:\n]`, []string{"gazelle/internal/directive/*.go"}},
		{"checks.md", "## Warnings", `"([a-z-]+)": (?:strict|shown|hidden|fatal)`, []string{"tools/warnings/warnings.go"}},
		{"generators.md", "| Check |", `\n\t"([a-z-]+)": +\{(?:prepare|finish|verify)`, []string{"tools/internal/checks/checks.go"}},
	} {
		var want []string
		for _, glob := range c.sources {
			paths, err := filepath.Glob(h.Path(glob))
			h.Check(t, err)
			for _, path := range paths {
				want = append(want, matches(c.pattern, h.Read(t, path))...)
			}
		}
		_, section, _ := strings.Cut(h.Read(t, h.Path("docs", c.page)), c.section)
		_, table, _ := strings.Cut(section, "| --- |")
		table, _, _ = strings.Cut(table, "\n\n")
		got := matches("\n\\| `([^`]+)` \\|", table)
		slices.Sort(got)
		if slices.Sort(want); want == nil || !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("%s, %s has\n%v\nbut the source has\n%v", c.page, c.section, got, want)
		}
	}
}
