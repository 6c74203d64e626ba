package summary

import (
	"go/parser"
	"go/token"
	"reflect"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

const sample = `// Package p is a sample.
package p

import "time"

var v = 1

// f is a function.
func f() struct{ A int } {
	_ = "}" + ` + "`\n}\n`" + ` + string('}') /* } */
	return struct{ A int }{}
}

// T is a type.
type T struct {
	// A is a field.
	A [len("ab")]time.Duration ` + "`json:\"a\"`" + ` // trailing
}

const C = "c"

func (T) OpenAPISchemaFormat() string {
	return "body"
}
`

func summarize(src string, firstParty bool) *Package {
	o := source.Options{FirstParty: firstParty}
	return of(source.FromText("p/p.go", []byte(src), o), o)
}

func TestOnlyWhatASchemaNeedsCounts(t *testing.T) {
	before := summarize(sample, true)
	for _, c := range []struct {
		old, new string
		matters  bool
	}{
		{`"body"`, `"other"`, false},
		{"var v = 1", "var v = time.Now()", false},
		{"var v = 1", "var w = 1", true}, // a default may name it
		{"f is a function", "f does nothing", false},
		{"A is a field", "A has changed", true},
		{`json:"a"`, `json:"b"`, true},
		{`"c"`, `"d"`, true},
		{"OpenAPISchemaFormat", "String", true},
		{"Format() string", "Format() []string", true},
		{"func (T)", "func (*T)", true},
	} {
		if same := reflect.DeepEqual(summarize(strings.Replace(sample, c.old, c.new, 1), true), before); same == c.matters {
			t.Errorf("%s -> %s: the summary is the same: %v", c.old, c.new, same)
		}
	}
}

func TestWindowsFilesGiveTheSameSummary(t *testing.T) {
	windows := "\ufeff" + strings.ReplaceAll(strings.TrimSuffix(sample, "\n"), "\n", "\r\n")
	if got, want := summarize(windows, false).Files, summarize(sample, true).Files; len(want[0].Comments) != 3 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDropBodies(t *testing.T) {
	got := string(source.DropBodies([]byte(sample)))
	if strings.Contains(got, "return") || !strings.Contains(got, "func f() struct{ A int } {\n") || strings.Count(got, "\n") != strings.Count(sample, "\n") {
		t.Errorf("got:\n%s", got)
	}
}

// Whatever parses gives a summary that parses, and the same one whether or not bodies are skipped.
func FuzzSummarize(f *testing.F) {
	f.Add(sample)
	f.Add(strings.ReplaceAll(sample, "\n", "\r\n"))
	f.Add("package p\n// +k8s:openapi-gen=true\n\ntype (\n\tA = B /* +k8s:openapi-gen */\n\tB[T any] []T\n); const a, b = 1, `\r\n`")
	f.Fuzz(func(t *testing.T, src string) {
		full, skimmed := summarize(src, true), summarize(src, false)
		if full.Errors != nil || full.Files == nil || full.Files[0].Decls == nil {
			return
		}
		if full.Files[0].Markers = nil; !reflect.DeepEqual(full.Files, skimmed.Files) {
			t.Errorf("with bodies: %+v\nwithout: %+v", full, skimmed)
		}
		if _, err := parser.ParseFile(token.NewFileSet(), "", Source("p", full.Files[0].Decls), 0); err != nil {
			t.Errorf("%v in:\n%s", err, Source("p", full.Files[0].Decls))
		}
	})
}

func TestFilesWithOneNameShareNoSignature(t *testing.T) {
	signature := func(path string) string {
		return of(source.FromText(path, []byte("package p\n\nfunc (T) M() {}\n"), source.Options{}), source.Options{}).Files[0].Methods[0].Signature
	}
	if a, b := signature("a/types.go"), signature("b/types.go"); a == b {
		t.Errorf("both declare %s", a)
	}
}
