package stub

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

func texts(p *Package) (all []string) {
	for _, d := range p.Files[0].Decls {
		all = append(all, d.Text)
	}
	return all
}

func TestWhatADeclarationBecomes(t *testing.T) {
	for declaration, want := range map[string]string{
		"// T is.\ntype T struct {\n\tA int // a\n}":            "\n// T is.\ntype T struct {\n\tA int // a\n}\n",
		"// F does.\nfunc F(a int) error {\n\treturn nil\n}":    "func F(a int) error\n",
		"// +marked\nfunc F() {\n\t// +inside\n\tg()\n}":        "\n// +marked\nfunc F()\n",
		"func F[T any](t T) T { return t }":                     "func F[T any](t T) T { for {} }\n",
		"func F() { g() } // gengo gives this to the next type": "func F() // gengo gives this to the next type\n",
		"// +marked\nvar v = g()":                               "\n// +marked\nvar _ int\n",
		"var v = g()":                                           "",
		"var Table = [2]int{}":                                  "\nvar Table = [2]int{}\n",
		"var table [2]int = g()\n\nconst N = len(table)":        "\nvar table [2]int\n\nconst N = len(table)\n",
	} {
		if got := strings.Join(texts(FromText("p.go", "package p\n\n"+declaration+"\n")), ""); got != want {
			t.Errorf("%q became %q", declaration, got)
		}
	}
}

const sample = "package p\n\n/* A\nblock. */\ntype T struct{ A int `a\nb` }\n\nfunc Copy(in, other *T, out *U) {\n\tout.B = in.A\n\thelp(in, out)\n}\n"

func TestWindowsFilesGiveTheSameStub(t *testing.T) {
	windows := "\ufeff" + strings.ReplaceAll(strings.TrimSuffix(sample, "\n"), "\n", "\r\n")
	if got, want := FromText("p.go", windows), FromText("p.go", sample); len(texts(want)) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", texts(got), texts(want))
	}
}

func TestACopysBodyIsNoted(t *testing.T) {
	if got := FromText("p.go", sample).Files[0].Decls[1].Mentions; !slices.Equal(got, []string{".A", ".B", "help()"}) {
		t.Errorf("got %q", got)
	}
}

func TestGeneratedFilesGiveOnlyTheirNames(t *testing.T) {
	dir := t.TempDir()
	var paths []string
	for name, text := range map[string]string{
		"a.go":         "package p\n\nvar Own, hidden int\n",
		"generated.go": "//go:build !" + source.BuildTag + "\n\npackage p\n\nvar Version int\n\nfunc Resource() {}\n",
		"b_windows.go": "package p\n\nvar Elsewhere int\n",
	} {
		if paths = append(paths, filepath.Join(dir, name)); os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644) != nil {
			t.Fatal(name)
		}
	}
	p, err := ForPlatform(source.Platform{GOOS: "linux", GOARCH: "amd64"}, paths, true)
	if err != nil || len(p.Files) != 1 || !slices.Equal(p.Values, []string{"Own", "Resource", "Version"}) {
		t.Errorf("got %+v, %v", p, err)
	}
}
