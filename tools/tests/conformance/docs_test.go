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

// Each reference table must list exactly what the source has.
func TestReferencesMatchTheSource(t *testing.T) {
	const attribute = `"([a-z]\w*)": attr\.\w+\(\s*doc = "+[^I]` // internal ones say so first
	const macroArgument = `\n        (libraries|write_back|tools|repositories): `
	for _, c := range []struct {
		page, section, pattern string
		sources                []string
	}{
		{"rules.md", "## go_openapi_library", attribute + "|" + macroArgument, []string{"rules/private/openapi/attrs.bzl", "rules/private/openapi/macro.bzl"}},
		{"rules.md", "## openapi_spec", attribute + "|" + macroArgument, []string{"rules/private/document/[sm]*.bzl", "rules/private/document/document.bzl"}},
		{"swagger.md", "## go_swagger_spec", attribute + "|" + macroArgument, []string{"rules/swagger/private/*.bzl", "rules/private/document/document.bzl"}},
		{"rules.md", "| Flag in", `label_flag\(\s*name = "(\w+)"`, []string{"rules/BUILD.bazel"}},
		{"gazelle.md", "## Directives", `[\t ]"((?:openapi|kube)\w*)"[,:\n]`, []string{"gazelle/internal/directive/*.go"}},
		{"checks.md", "## Warnings", `"([a-z-]+)": (?:strict|shown|hidden|fatal)`, []string{"tools/warnings/warnings.go"}},
		{"helpers.md", "## go_kube_library", attribute + "|" + macroArgument + `|\n        (generators|flags|asked_by): `, []string{"rules/private/generate/library*.bzl", "rules/private/generate/jobs.bzl"}},
		{"clients.md", "## go_kube_clients", attribute + "|" + macroArgument + `|\n        (srcs): `, []string{"rules/private/generate/clients*.bzl", "rules/private/generate/jobs.bzl"}},
		{"manifests.md", "## Attributes", attribute + "|" + macroArgument + `|\n        (role_name|ships): `, []string{"rules/private/crds/manifests*.bzl"}},
		{"sets.md", "## Attributes", attribute + "|" + macroArgument + `|\n        (tool|in_folder|srcs|ships): `, []string{"rules/private/crds/set*.bzl"}},
		{"cluster.md", "## kube_objects_test", attribute, []string{"rules/private/crds/objects.bzl"}},
		{"generators.md", "## go_generator", attribute + `|\n        (tool|imports): `, []string{"rules/private/generate/generator.bzl"}},
		{"generators.md", "## go_generated_files", attribute + "|" + macroArgument + `|\n        (srcs): `, []string{"rules/private/generate/files*.bzl", "rules/private/generate/jobs.bzl"}},
		{"generators.md", "| Check |", `\n\t"([a-z-]+)": +\{(?:prepare|finish|verify)`, []string{"tools/internal/checks/checks.go"}},
		{"review.md", "## api_compatibility_test", attribute, []string{"rules/private/document/compatibility.bzl"}},
		{"json-schemas.md", "## Attributes", attribute + "|" + macroArgument, []string{"rules/private/document/json_schemas.bzl"}},
		{"reference.md", "## api_reference", attribute, []string{"rules/private/document/reference.bzl"}},
		{"rules.md", "## go_openapi_types", attribute, []string{"rules/private/openapi/types.bzl"}},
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
