package source

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestConstraintsAreTheCompilers(t *testing.T) {
	dir := t.TempDir()
	file := func(name, constraint string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(constraint+"\n\npackage p\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	with, without := file("a.go", "//go:build goexperiment.x"), file("b.go", "//go:build !goexperiment.x")
	generated, test := file("c.go", "//go:build !"+BuildTag), file("c_test.go", "")
	linux := Platform{GOOS: "linux", GOARCH: "amd64", ToolTags: []string{"goexperiment.x"}}

	if all := []string{with, without, generated}; !slices.Equal(linux.Select(all), []string{with}) || !linux.LeavesOut(all) {
		t.Errorf("got %v", linux.Select(all))
	}
	if linux.LeavesOut([]string{with, generated, test}) {
		t.Error("a generated copy or a test counts as another platform's file")
	}
}
