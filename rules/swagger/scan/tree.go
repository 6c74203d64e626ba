package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"
)

const (
	workDir   = "work"
	vendorDir = workDir + "/vendor/"
	gorootDir = "goroot"
)

// A tree presents an action's inputs as the scanner's loader expects them: a module that vendors
// every package, beside the standard library.
type tree struct {
	goroot string
	// layout has the folders and names. The content of sources comes from disk.
	layout  fstest.MapFS
	sources map[string]source
}

type source struct {
	path       string
	firstParty bool
}

func newTree() *tree {
	return &tree{sources: map[string]source{}, layout: fstest.MapFS{
		workDir + "/go.mod":       {Data: []byte("module scan.invalid\n\ngo 1.26\n")},
		vendorDir + "modules.txt": {},
	}}
}

func (t *tree) add(importPath, file string, firstParty bool) {
	dir, base := vendorDir+importPath, filepath.Base(file)
	// Files of one package may come from several folders. A prefix keeps any _GOOS suffix intact.
	for other := t.sources[path.Join(dir, base)]; other.path != "" && other.path != file; other = t.sources[path.Join(dir, base)] {
		base = "x" + base
	}
	t.layout[path.Join(dir, base)] = &fstest.MapFile{}
	t.sources[path.Join(dir, base)] = source{file, firstParty}
}

func (t *tree) Open(name string) (fs.File, error) {
	if rest, ok := strings.CutPrefix(name+"/", gorootDir+"/"); ok {
		return os.Open(filepath.Join(t.goroot, rest))
	}
	if s, ok := t.sources[name]; ok {
		return os.Open(s.path)
	}
	return t.layout.Open(name)
}

func (t *tree) source(name string) source { return t.sources[strings.TrimPrefix(name, "/")] }

var virtualPath = regexp.MustCompile(`/?` + vendorDir + `\S+\.go`)

// restore puts the real paths back into a message.
func (t *tree) restore(message string) string {
	return virtualPath.ReplaceAllStringFunc(message, func(name string) string {
		if s := t.source(name); s.path != "" {
			return s.path
		}
		return name
	})
}
