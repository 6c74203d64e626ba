package gazelle

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"testing"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"golang.org/x/tools/txtar"
)

// TestLazyRuns runs Gazelle as version 2 does by default, on each folder of each case that it writes to.
func TestLazyRuns(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		if len(c.args) > 0 {
			return // it is no full run
		}
		inputs := withPrefix(c.inputs.Files)
		dir := unpack(t, inputs)
		gazelle(t, dir)
		full := readAll(t, dir)
		for _, want := range full {
			if path.Base(want.Name) != "BUILD.bazel" {
				continue
			}
			before := find(inputs, want.Name)
			lazily := func(files []txtar.File) []byte {
				dir := unpack(t, files)
				gazelle(t, dir, "-index=lazy", "-r=false", path.Dir(want.Name))
				if others := slices.DeleteFunc(changes(t, files, dir), func(f txtar.File) bool { return f.Name == "want/"+want.Name }); len(others) > 0 {
					t.Errorf("a run on %s also wrote:\n%s", want.Name, format(others))
				}
				return find(readAll(t, dir), want.Name)
			}
			if got := lazily(full); !bytes.Equal(got, want.Data) {
				t.Errorf("after a full run, a lazy one changed %s from\n%s\nto\n%s", want.Name, want.Data, got)
			}
			onlyThisIsStale := slices.DeleteFunc(slices.Clone(full), func(f txtar.File) bool { return f.Name == want.Name })
			if before != nil {
				onlyThisIsStale = append(onlyThisIsStale, txtar.File{Name: want.Name, Data: before})
			}
			if got := lazily(onlyThisIsStale); !bytes.Equal(got, before) && without(t, got) != without(t, want.Data) {
				t.Errorf("a lazy run wrote %s as\n%s\nand a full one as\n%s", want.Name, got, want.Data)
			}
			// The Go language finds no deps in folders that it hasn't been run on.
			if got := lazily(inputs); !bytes.Equal(got, before) && without(t, got, "deps") != without(t, want.Data, "deps") {
				t.Errorf("before any other run, a lazy one wrote %s as\n%s\nand a full one as\n%s", want.Name, got, want.Data)
			}
		}
	})
}

// withPrefix adds the directive by which the Go language finds what to index. Its flag doesn't do that.
func withPrefix(files []txtar.File) []txtar.File {
	root := append([]byte("# gazelle:prefix example.com/m\n\n"), find(files, "BUILD.bazel")...)
	return append(slices.DeleteFunc(slices.Clone(files), func(f txtar.File) bool { return f.Name == "BUILD.bazel" }), txtar.File{Name: "BUILD.bazel", Data: root})
}

func find(files []txtar.File, name string) []byte {
	if i := slices.IndexFunc(files, func(f txtar.File) bool { return f.Name == name }); i >= 0 {
		return files[i].Data
	}
	return nil
}

// without returns a BUILD file without some attributes, and without its exports, which rules in any folder may ask for.
func without(t *testing.T, text []byte, attrs ...string) string {
	t.Helper()
	f, err := rule.LoadData("BUILD.bazel", "", text)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range f.Rules {
		for _, attr := range attrs {
			r.DelAttr(attr)
		}
		if r.Kind() == "exports_files" {
			r.Delete()
		}
	}
	return cmp.Or(string(f.Format()), "nothing")
}
