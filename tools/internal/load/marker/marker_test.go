package marker

import (
	"go/parser"
	"go/token"
	"reflect"
	"strings"
	"testing"
)

const sample = `// +loose
package p

// +before

/* text, a + b
+above */
type A struct {
	// +field
	B int
}

func f() {
	// +code
}
`

func TestScan(t *testing.T) {
	want := []Block{
		{[]Marker{{"+loose", 1, Package}}, Loose, "", false},
		{[]Marker{{"+before", 4, TypeOrPackage}}, BeforeType, "A", false},
		{[]Marker{{"+above", 7, Local}}, AboveType, "A", false},
		{[]Marker{{"+field", 9, Local}}, InType, "", false},
		{[]Marker{{"+code", 14, Local}}, InCode, "", false},
	}
	for _, src := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		files := token.NewFileSet()
		syntax, err := parser.ParseFile(files, "p.go", src, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		if got := Scan(files.File(syntax.Package), syntax); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
