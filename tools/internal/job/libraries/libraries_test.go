package libraries

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
)

func TestMergeKeepsEachImportsMeaning(t *testing.T) {
	merged, imports, err := Merge([]stage.File{
		{Name: "a.go", Text: "// Head.\npackage p\n\nimport (\n\tv1 \"x.io/a/v1\"\n\t_ \"x.io/init\"\n\t\"x.io/klog/v2\"\n)\n\nvar A, L = v1.A, klog.L\n"},
		{Name: "b.go", Text: "package p\n\nimport (\n\t\"x.io/b/v1\"\n\t_ \"x.io/more\"\n)\n\nfunc B(v1_2 int) v1.B { return v1.B(v1_2) }\n"},
	})
	const want = "// Head.\npackage p\n\nimport (\n\tv1 \"x.io/a/v1\"\n\tv1_3 \"x.io/b/v1\"\n\t_ \"x.io/init\"\n\t \"x.io/klog/v2\"\n\t_ \"x.io/more\"\n)" +
		"\n\nvar A, L = v1.A, klog.L\n\n\n\nfunc B(v1_2 int) v1_3.B { return v1_3.B(v1_2) }\n\n"
	if err != nil || merged != want || len(imports) != 5 {
		t.Errorf("got %v, %v and\n%s", err, imports, merged)
	}
}

func TestAListThatWouldNotCompileIsCorrected(t *testing.T) {
	files := []stage.File{
		{Name: "a/a.go", Text: "package a\n\nimport _ \"m.io/gen/z\"\n"}, {Name: "a/a_test.go", Text: "package a_test\n"}, {Name: "a/notes.txt"},
		{Name: "z/z.go", Text: "package z\n\nimport (\n\t_ \"fmt\"\n\t_ \"x.io/dep\"\n)\n"},
	}
	const corrected = "\n  for all that was generated, write:\n  libraries = [\n      \"z\",\n      \"a\",\n  ],"
	for _, c := range []struct{ folders, importable, want string }{
		{"z a", "x.io/dep", "<nil>"},
		{"z", "x.io/dep", "<nil>"},
		{"a z", "x.io/dep", "libraries: a imports z, which must come before it" + corrected},
		{"b", "x.io/dep", "libraries: b has no generated Go" + corrected},
		{"z a", "", "the generated z imports x.io/dep, which is not among"},
	} {
		config := Config{ImportPath: "m.io/gen", Folders: strings.Fields(c.folders), Importable: strings.Fields(c.importable), IsListed: true}
		if merged, _, err := config.Merge(files); !strings.HasPrefix(fmt.Sprint(err), c.want) || err == nil && len(merged) != len(config.Folders) {
			t.Errorf("%s: %v", c.folders, err)
		}
	}
}
