package summary

import (
	"os"
	"path/filepath"
	"testing"
)

func TestConstraintsAreTheCompilers(t *testing.T) {
	dir := t.TempDir()
	file := func(name, constraint, declares string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(constraint+"\n\npackage p\n\nvar "+declares+" int\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	with, without := file("a.go", "//go:build goexperiment.x", "With"), file("b.go", "//go:build !goexperiment.x", "Without")
	generated, test := file("c.go", "//go:build !"+BuildTag, "Generated"), file("c_test.go", "", "Test")
	linux := Platform{GOOS: "linux", GOARCH: "amd64", ToolTags: []string{"goexperiment.x"}}

	if p := linux.Summarize([]string{with, without, generated}, true); len(p.Values) != 1 || p.Values[0] != "With" || !p.Varies {
		t.Errorf("got %+v", p)
	}
	if p := linux.Summarize([]string{with, generated, test}, true); p.Varies {
		t.Error("a generated copy or a test counts as another platform's file")
	}
}
