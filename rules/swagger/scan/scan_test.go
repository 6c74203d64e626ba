package main

import (
	"encoding/json"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// treeOf gives package m/p one file from each of several folders, all of the same name.
func treeOf(t *testing.T, contents ...string) (sources *tree, paths []string) {
	t.Helper()
	sources = newTree()
	for _, content := range contents {
		path := filepath.Join(t.TempDir(), "p.go")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		sources.add("m/p", path, true)
		paths = append(paths, path)
	}
	return sources, paths
}

func TestFilesOfOneNameBothCount(t *testing.T) {
	sources, paths := treeOf(t, "package p // first", "package p // second")
	names, err := fs.Glob(sources, vendorDir+"m/p/*.go")
	if err != nil || len(names) != 2 {
		t.Fatal(names, err)
	}
	if data, _ := fs.ReadFile(sources, names[1]); string(data) != "package p // second" || sources.restore("/"+names[1]+":3") != paths[1]+":3" {
		t.Errorf("%s has %q, and is shown as %s", names[1], data, sources.restore(names[1]))
	}
}

func TestOperationsHaveTheirLines(t *testing.T) {
	sources, paths := treeOf(t, "package p\r\n\r\n/*\r\nswagger:route GET /a tag one\r\n*/\r\n// swagger:route get /a two\r\n// swagger:route lines are prose here\r\n// swagger:route GET\r\n")
	found, err := findOperations(sources, build.Default)
	if err == nil || !strings.HasPrefix(err.Error(), paths[0]+":8: ") {
		t.Errorf("got %v", err)
	}
	if want := ":6: warning: GET /a is both two and one (" + paths[0] + ":4)"; len(found) != 2 || !strings.Contains(found.repeats(), want) {
		t.Errorf("got %v and %s", found, found.repeats())
	}
}

func TestOnlyChangesToTheBaseRemain(t *testing.T) {
	var before, after map[string]any
	_ = json.Unmarshal([]byte(`{"host": "h", "paths": {"/a": {"get": {"x": 1}, "put": {"x": 1}}}}`), &before)
	_ = json.Unmarshal([]byte(`{"host": "h", "paths": {"/a": {"get": {"x": 1}, "put": {"x": 1, "y": 2}}}}`), &after)
	removeUnchanged(after, before, "")
	if got, _ := json.Marshal(after); string(got) != `{"paths":{"/a":{"put":{"x":1,"y":2}}}}` {
		t.Errorf("got %s", got)
	}
}
