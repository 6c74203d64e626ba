package check_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/check"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/emit"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

type settings struct {
	target.Config
	check.Options
}

// run checks package "a" among files whose folders are their import paths. Those under ext/ aren't
// first-party. It returns the findings, and the definitions if there was no error.
func run(t *testing.T, files map[string]string, config settings) (findings, definitions string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(path.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	config.Path, config.Inputs = "a", append([]string{"a"}, config.Listed...)
	config.Source = func(importPath string) (*summary.Package, error) {
		paths, err := filepath.Glob(importPath + "/*.go")
		if paths == nil {
			return nil, err
		}
		return summary.Summarize(paths, source.Options{FirstParty: !strings.HasPrefix(importPath, "ext/")})
	}
	loaded, err := target.Load(config.Config)
	if err != nil {
		return err.Error(), ""
	}
	shown, err := check.Run(loaded, config.Options)
	if err != nil {
		return err.Error(), ""
	}
	m, err := loaded.Model()
	if err != nil {
		t.Fatal(err)
	}
	code, err := emit.Definitions(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	return shown.Error(), string(code)
}

// TestFindings runs each testdata/*.txtar. In its files, "«text»" expects a finding on that line with
// that text, and there must be no others. Above the files, a line may be:
//
//	config: JSON for settings
//	target: text of a finding that has no file
//	has: or lacks: text of the definitions
func TestFindings(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no cases")
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files, want := expectations(archive)
			header := map[string][]string{}
			for line := range strings.Lines(string(archive.Comment)) {
				key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
				header[key] = append(header[key], value)
			}
			var config settings
			for _, text := range header["config"] {
				if err := json.Unmarshal([]byte(text), &config); err != nil {
					t.Fatal(err)
				}
			}
			for _, text := range header["target"] {
				want = append(want, [2]string{"", text})
			}
			findings, definitions := run(t, files, config)
			compareFindings(t, findings, want)
			for _, text := range slices.Concat(header["has"], header["lacks"]) {
				if has := slices.Contains(header["has"], text); strings.Contains(definitions, text) != has {
					t.Errorf("want %q to be present: %v\n%s", text, has, definitions)
				}
			}
		})
	}
}

var expectation = regexp.MustCompile(` *«(.*?)»`)

// expectations returns the files without their marks, and each mark's place and text. Package a is
// tagged unless it has a doc.go.
func expectations(archive *txtar.Archive) (files map[string]string, want [][2]string) {
	files = map[string]string{"a/doc.go": "// +k8s:openapi-gen=true\npackage a\n"}
	for _, f := range archive.Files {
		files[f.Name] = expectation.ReplaceAllString(string(f.Data), "")
		for i, line := range strings.Split(string(f.Data), "\n") {
			for _, m := range expectation.FindAllStringSubmatch(line, -1) {
				want = append(want, [2]string{fmt.Sprintf("%s:%d: ", f.Name, i+1), m[1]})
			}
		}
	}
	return files, want
}

func compareFindings(t *testing.T, findings string, want [][2]string) {
	t.Helper()
	got := slices.Collect(strings.Lines(strings.ReplaceAll(findings, "\n  ", " -> ")))
	for _, f := range got {
		if !strings.Contains(f, " -> ") {
			t.Errorf("no remedy: %s", f)
		}
	}
	for _, w := range want {
		i := slices.IndexFunc(got, func(f string) bool { return strings.HasPrefix(f, w[0]) && strings.Contains(f, w[1]) })
		if i < 0 {
			t.Errorf("missing: %s%s", w[0], w[1])
			continue
		}
		got = slices.Delete(got, i, i+1)
	}
	for _, f := range got {
		t.Errorf("unexpected: %s", f)
	}
}

const tagged = "// +k8s:openapi-gen=true\npackage a\n"

// These tags mean different things to the oldest kube-openapi and to newer versions. Whichever is linked, a warning
// must come exactly when the schema disagrees with encoding/json.
func TestWarningsAreTrueForTheLinkedVersion(t *testing.T) {
	var quiet settings
	quiet.Warnings = map[string]warnings.Level{"undefined-reference": warnings.Off}
	for field, flattenedByJSON := range map[string]bool{
		"Inner `json:\",inline\"`": true, "Inner `json:\"\"`": true, "*Inner `json:\",omitempty\"`": true, "Inner": true,
		"Inner `json:\"inner,inline\"`": false, "Inner Inner `json:\"inner,inline\"`": false, "Inner `json:\"inner\"`": false,
	} {
		t.Run(field, func(t *testing.T) {
			findings, definitions := run(t, map[string]string{"a/doc.go": tagged + "type Outer struct {\n" + field + "\n}\n" +
				"// +k8s:openapi-gen=false\ntype Inner struct{\nDeep string `json:\"deep,omitempty\"` }\n"}, quiet)
			if disagrees := strings.Contains(definitions, `"deep"`) != flattenedByJSON; disagrees != (findings != "") {
				t.Errorf("the schema disagrees: %v; findings: %s", disagrees, findings)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	repeat := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	sources := map[string]string{
		"a type nests more than 100":        "type A struct{ B " + strings.Repeat("[]", 101) + "int }",
		"L0 contains named types more than": repeat(50_000, "type L%d []L%d\n"),
		"T0 contains named types more than": repeat(60, "type T%d struct{ A, B T%d }\n"),
		"the constant C":                    "const C60 = \"x\"\n" + repeat(60, "const C%[1]d = C%[2]d + C%[2]d\n"),
		"I0 contains named types more than": "type I60 interface{}\n" + repeat(60, "type I%[1]d interface{ I%[2]d; I%[2]d }\n"),
		"G0 contains named types more than": "type G60[T any] struct{ A T }\n" + repeat(60, "type G%[1]d[T any] struct{ A, B G%[2]d[T] }\n"),
		"instances of generics":             "type A struct{ B L0[int] }\ntype P[A, B any] map[string]A\ntype L60[T any] []T\n" + repeat(60, "type L%d[T any] []L%d[P[T, T]]\n"),
		"the alias A0 stands for":           "type A60 = int\n" + repeat(60, "type A%[1]d = func(A%[2]d, A%[2]d)\n"),
		"exceeded max nesting depth":        "type A struct{ B " + strings.Repeat("*", 200_000) + "int }",
		"the type of A.B nests more than":   "type A struct{ B L0 }\n" + repeat(300, "type L%d []L%d\n") + "type L300 int",
		"is inlined more than 100 levels":   repeat(200, "type T%d struct{ *T%d `json:\",inline\"` }\n") + "type T200 struct{}",
		"more than 100000 fields":           "type A struct{ *t0 `json:\",inline\"` }\n" + repeat(40, "// +k8s:openapi-gen=false\ntype t%[1]d struct{\n*t%[2]d `json:\",inline\"`; *u%[2]d `json:\",inline\"` }\ntype u%[2]d = t%[2]d\n") + "type t40 struct{}",
		"over the limit of 32 MiB":          strings.Repeat("\n", source.MaxFileSize),
		"":                                  "type A struct{ B " + strings.Repeat("[]", 90) + "int `json:\"b\"` }",
	}
	for _, want := range slices.Sorted(maps.Keys(sources)) {
		t.Run(want, func(t *testing.T) {
			findings, _ := run(t, map[string]string{"a/doc.go": tagged + sources[want]}, settings{})
			if !strings.Contains(findings, want) || want == "" && findings != "" || want != "" && !strings.HasPrefix(findings, "a/doc.go:") {
				t.Errorf("got %.500s", findings)
			}
		})
	}
}
