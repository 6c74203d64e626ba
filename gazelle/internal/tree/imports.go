package tree

import (
	"log"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// Reach returns some import paths with all that they import, after the walk. It can't look into other modules.
func (t *Tree) Reach(importPaths ...string) map[string]bool {
	reached := map[string]bool{}
	for todo := slices.Clone(importPaths); len(todo) > 0; todo = todo[1:] {
		if !reached[todo[0]] {
			reached[todo[0]], todo = true, append(todo, t.importsOf(todo[0])...)
		}
	}
	return reached
}

// Imported returns the folder whose library has an import path after the walk, or nil.
func (t *Tree) Imported(importPath string) *Folder {
	if t.byImportPath == nil {
		t.byImportPath = map[string]*Folder{}
		for _, f := range t.Folders() {
			if lib := f.Library(); lib != nil {
				t.byImportPath[lib.ImportPath] = f
			}
		}
	}
	return t.byImportPath[importPath]
}

// importsOf returns nil for a package that isn't in this repository.
func (t *Tree) importsOf(importPath string) []string {
	f := t.Imported(importPath)
	if f == nil {
		return nil
	}
	if f.imports == nil {
		f.imports = append([]string{}, t.Scanner.Heads(f.Rel, f.Sources()).Imports...)
	}
	return f.imports
}

// ReportCycle names an import cycle through the folder's shared file, which Bazel would show only as a list
// of labels. All dependencies must be resolved.
func (f *Folder) ReportCycle() {
	if f.Covers == nil {
		return
	}
	if cycle := f.tree.pathTo(f.Rel, f.Covers, map[string]bool{}); cycle != nil {
		log.Printf("%s: import cycle: //%s covers %s\n  put # gazelle:openapi_packages in a package that no covered package imports, or add # gazelle:openapi_held_by //%[2]s to %[4]s",
			f.File.Path, f.Rel, strings.Join(cycle, ", which imports "), strings.Join(cycle[:len(cycle)-1], " and "))
	}
}

// pathTo returns a chain of first-party packages that leads from one of the labels to a folder.
func (t *Tree) pathTo(goal string, labels []string, seen map[string]bool) []string {
	for _, text := range labels {
		to, err := label.Parse(text)
		f := t.folders[to.Pkg]
		if err != nil || to.Repo != "" || to.Relative || f == nil || seen[to.String()] {
			continue
		}
		if seen[to.String()] = true; to.Pkg == goal {
			return []string{"//" + goal}
		}
		next := f.Covers
		switch types, lib := f.types(), f.Library(); {
		case types != nil && to.Name == types.Name():
			next = query.Strings(types, "deps")
		case lib != nil && to.Name != lib.Name+TypesSuffix:
			next = append(query.Strings(lib.Rule, "deps"), next...)
		}
		if rest := t.pathTo(goal, next, seen); rest != nil {
			return append([]string{"//" + to.Pkg}, rest...)
		}
	}
	return nil
}
