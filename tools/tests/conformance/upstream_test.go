package conformance

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const importSpec = "\tspec \"k8s.io/kube-openapi/pkg/validation/spec\"\n"

var placedError = regexp.MustCompile(`(?m)^\S+\.go:\d+: [^w]`)

// agree checks that we write upstream's bytes for a package, or else that we fail with a place. It
// returns whether upstream failed.
func agree(t *testing.T, v h.Version, dir, input string) (upstreamFailed bool) {
	t.Helper()
	run := func(program string) (output, stderr string, err error) {
		out := t.TempDir()
		if _, stderr, err = h.Try(dir, nil, program, "--output-dir", out, "--output-pkg", "example.com/base/out", "--output-file", "out.go", "-r", out+"/report", input); err == nil {
			output = h.Read(t, out, "out.go") + h.Read(t, out, "report")
		}
		return output, stderr, err
	}
	want, _, upstreamErr := run(v.Upstream(t))
	got, stderr, err := run(v.Ours(t))
	switch {
	case err == nil && upstreamErr != nil:
		t.Errorf("only upstream failed: %v", upstreamErr)
	case err == nil:
		// Upstream forgets this import where no struct has a field, and then its file doesn't compile.
		if !strings.Contains(want, importSpec) {
			got = strings.Replace(got, importSpec, "", 1)
		}
		h.Same(t, "the output", got, want)
	case !placedError.MatchString(stderr):
		t.Errorf("the error has no place: %v", err)
	case upstreamErr == nil && !refusal.MatchString(stderr):
		t.Errorf("only we failed: %v", err)
	}
	return upstreamErr != nil
}

// Upstream accepts these, and writes what doesn't compile or lacks fields.
var refusal = regexp.MustCompile(`is too old|doesn't name a constant|doesn't resolve|is generic|pointer receiver|covers no type`)

// upstreamInputs returns the Go files that a version's own generator tests have as strings. They grow
// with its features. Its test/integration/testdata is a nested module, which no release of it contains.
func upstreamInputs(t *testing.T, v h.Version) (sources []string) {
	module := strings.TrimSpace(h.Run(t, v.BuildModule(t), "go", "list", "-m", "-f", "{{.Dir}}", "k8s.io/kube-openapi"))
	paths, err := filepath.Glob(filepath.Join(module, "pkg/generators/*_test.go"))
	h.Check(t, err)
	for _, path := range paths {
		files := token.NewFileSet()
		syntax, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		h.Check(t, err)
		ast.Inspect(syntax, func(node ast.Node) bool {
			switch node.(type) {
			case *ast.BasicLit, *ast.BinaryExpr:
				info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
				if types.CheckExpr(files, nil, token.NoPos, node.(ast.Expr), &info) == nil {
					if value := info.Types[node.(ast.Expr)].Value; value.Kind() == constant.String && packageFoo.MatchString(constant.StringVal(value)) {
						sources = append(sources, constant.StringVal(value))
					}
				}
				return false
			}
			return true
		})
	}
	return sources
}

var packageFoo = regexp.MustCompile(`(?m)^\s*package foo$`)

func TestUpstreamsOwnInputs(t *testing.T) {
	atEachVersion(t, func(t *testing.T, v h.Version) {
		sources := upstreamInputs(t, v)
		if len(sources) < 25 {
			t.Fatalf("only %d inputs were found", len(sources))
		}
		dir := t.TempDir()
		h.NewModule(t, dir, "example.com/base")
		h.Write(t, filepath.Join(dir, "foo/doc.go"), "// +k8s:openapi-gen=true\npackage foo\n")
		for i, source := range sources {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				h.Write(t, filepath.Join(dir, "foo/foo.go"), source)
				if agree(t, v, dir, "./foo"); t.Failed() {
					t.Log(source)
				}
			})
		}
	})
}

// Whatever a version makes of a malformed marker, in any position, we do too, and say where it is.
func TestMalformedMarkers(t *testing.T) {
	const source = "package foo\n\n%s\ntype A struct {\n%s\nE E `json:\"e\"`\n}\n\n%s\ntype E string\n\nconst One E = \"one\"\n"
	atEachVersion(t, func(t *testing.T, v h.Version) {
		dir, failures := t.TempDir(), 0
		h.Write(t, filepath.Join(dir, "go.mod"), "module example.com/base\n\ngo 1.24\n")
		for _, marker := range []string{
			"// +enum(a\n// +enum", "// +optional\n// +k8s:required", "// +optional\n// +required", "// +listType(", "// +k8s:openapi-gen(x",
			"// +default=[", "// +k8s:validation:maxLength=x", "// +k8s:openapi-gen=x-kubernetes-a", "// +k8s:openapi-model-package(",
		} {
			for position := range 4 {
				t.Run(fmt.Sprint(marker, position), func(t *testing.T) {
					comments := []any{"", "", "", ""}
					comments[position] = marker
					h.Write(t, filepath.Join(dir, "foo/doc.go"), fmt.Sprintf("// +k8s:openapi-gen=true\n%s\npackage foo\n", comments[3]))
					h.Write(t, filepath.Join(dir, "foo/foo.go"), fmt.Sprintf(source, comments[:3]...))
					if agree(t, v, dir, "./foo") {
						failures++
					}
				})
			}
		}
		if failures == 0 {
			t.Error("upstream refused none")
		}
	})
}

func TestWarningsKnowTheVersionsTags(t *testing.T) {
	atEachVersion(t, func(t *testing.T, v h.Version) {
		dir := t.TempDir()
		h.Extract(t, `
-- go.mod --
module m

go 1.24
-- a/a.go --
package a

// +k8s:openapi-gen=true
type A struct {
	// +k8s:optional
	X string `+"`json:\"x,omitzero\"`"+`
	// +k8s:listType=atomic
	L L `+"`json:\"l,omitempty\"`"+`
}

// +listType=atomic
type L []string
`, dir)
		ours := compare(t, v, dir, "m/out", "./a")
		for code, isTrue := range map[string]bool{
			"[omitzero-required]": strings.Contains(ours.Definitions, "Required:"), "[list-type-dropped]": !strings.Contains(ours.Definitions, "list-type"),
		} {
			if strings.Contains(ours.Stderr, code) != isTrue || v.Minor >= 38 && isTrue {
				t.Errorf("%s is true: %v, but got:\n%s", code, isTrue, ours.Stderr)
			}
		}
	})
}
