package compact

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

// The conformance tests compare values on upstream's real output. These are shapes that it may get.
const declarations = `package p
type Callback func(string) int
type Kind string
type Definition struct { Description string; Kind Kind; Ref int; Lazy func() string; Either bool }
func other(int) Definition { return Definition{} }
`

const index = `func GetOpenAPIDefinitions(ref Callback) map[string]Definition {
	return map[string]Definition{"a": a(ref), "b": other(ref("x"))}
}
`

func rewrite(t *testing.T, code string) string {
	t.Helper()
	out, err := File([]byte(declarations + code))
	if err != nil {
		t.Fatal(err)
	}
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "", out, 0)
	if err == nil {
		_, err = new(types.Config).Check("p", files, []*ast.File{parsed}, nil)
	}
	if err != nil {
		t.Fatalf("%v in:\n%s", err, out)
	}
	return string(out)
}

func TestUnknownPartsStay(t *testing.T) {
	for _, c := range []struct{ function, stays string }{
		{`(ref Callback) Definition { return Definition{Description: "d", Kind: "named"} }`, `Kind: "named"`},
		{`(ref Callback) Definition { return Definition{Lazy: func() string { return "later" }} }`, `return "later"`},
		{`(ref Callback) Definition { return Definition{Either: true || ref("maybe") > 0} }`, `ref("maybe")`},
		{`(ref Callback) Definition { d := Definition{Description: "two"}; return d }`, `Description: "two"`},
		{`(r Callback) Definition { return Definition{Ref: r("renamed")} }`, `r("renamed")`},
	} {
		if out := rewrite(t, index+"func a"+c.function); !strings.Contains(out, c.stays) || !strings.Contains(out, "openapiCompactIndex(") {
			t.Errorf("want %s in:\n%s", c.stays, out)
		}
	}
}

func TestAnUnknownIndexLeavesTheFileAlone(t *testing.T) {
	const head = "func GetOpenAPIDefinitions(ref Callback) map[string]Definition "
	for _, code := range []string{
		"",
		head + `{ m := map[string]Definition{}; return m }`,
		head + `{ return nil }`,
		head + `{ return map[string]Definition{"a": {}} }`,
		head + `{ return map[string]Definition{"a" + "b": other(1)} }`,
		"func GetOpenAPIDefinitions() {}",
	} {
		if out := rewrite(t, code); out != declarations+code {
			t.Errorf("got:\n%s", out)
		}
	}
}
