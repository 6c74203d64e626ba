// Package tree holds what a run knows of the repository's folders, for the rules that name other packages.
//
// A run may update only some folders. What it writes there must be what a full run would write, so for the
// others the tree gives what a full run would leave, as far as their files and directives tell.
package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/walk"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/lending"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
)

// A Tree is the repository during one run.
type Tree struct {
	Scanner *scan.Scanner
	// Cache lists folders as Gazelle sees them. Gazelle first gives it when it generates rules.
	Cache   *walk.Cache
	folders map[string]*Folder
	// Unreadable is the first error, other than its absence, that kept a folder from being opened.
	Unreadable error
	// opened is true once OpenAll has run.
	opened bool

	// named holds the files that directives name and that aren't located yet, and located those that are.
	named   []namedFile
	located map[label.Label]label.Label
	// exports holds, by package, the files that rules in other packages use.
	exports map[string]map[string]bool

	// These are filled on first use, which is after the walk.
	byImportPath map[string]*Folder
	generated    map[string][]*Generated
	needs        map[string]*lending.Needs
}

// New returns the tree at root, with no folder known yet.
func New(root string) *Tree {
	return &Tree{Scanner: scan.New(root), folders: map[string]*Folder{}, located: map[label.Label]label.Label{}, exports: map[string]map[string]bool{}}
}

// Folder returns the folder at a path, or nil if the run hasn't come to it.
func (t *Tree) Folder(rel string) *Folder { return t.folders[rel] }

// Folders returns the known folders, sorted by path.
func (t *Tree) Folders() []*Folder { return t.sorted(func(*Folder) bool { return true }) }

// Edited returns the updated folders that have an editor, sorted by path.
func (t *Tree) Edited() []*Folder {
	return t.sorted(func(f *Folder) bool { return f.Updated && f.Editor != nil })
}

func (t *Tree) sorted(keep func(*Folder) bool) (folders []*Folder) {
	for _, f := range t.folders {
		if keep(f) {
			folders = append(folders, f)
		}
	}
	slices.SortFunc(folders, func(a, b *Folder) int { return strings.Compare(a.Rel, b.Rel) })
	return folders
}

// Open reads a folder that Gazelle may not have come to, or won't without an index. Until it does, c stands
// in for the folder's own configuration. Open returns nil if the folder is missing, excluded or unreadable.
func (t *Tree) Open(c *config.Config, rel string) (*Folder, walk.DirInfo) {
	dir, err := t.Cache.GetDirInfo(rel)
	if err != nil {
		if t.Unreadable == nil && t.mayExist(rel) {
			t.Unreadable = err
		}
		return nil, dir
	}
	if t.folders[rel] == nil {
		t.add(c, rel, dir.File)
	}
	return t.folders[rel], dir
}

// mayExist is false if one of the folders above rel doesn't list the next.
func (t *Tree) mayExist(rel string) bool {
	if rel == "" || rel == "." {
		return true
	}
	if parent, err := t.Cache.GetDirInfo(path.Dir(rel)); err == nil {
		return slices.Contains(parent.Subdirs, path.Base(rel))
	}
	return t.mayExist(path.Dir(rel))
}

// OpenAll reads every folder, and returns them for Gazelle to index. Later calls return nothing.
func (t *Tree) OpenAll(c *config.Config) (rels []string) {
	if !t.opened {
		t.opened = true
		t.Walk(c, "", func(string) bool { return true }, func(f *Folder, _ walk.DirInfo) { rels = append(rels, f.Rel) })
	}
	return rels
}

// Walk opens and visits rel, and the folders below it whose names enter accepts.
func (t *Tree) Walk(c *config.Config, rel string, enter func(name string) bool, visit func(*Folder, walk.DirInfo)) {
	f, dir := t.Open(c, rel)
	if f == nil {
		return
	}
	visit(f, dir)
	for _, sub := range dir.Subdirs {
		if enter(sub) {
			t.Walk(c, path.Join(rel, sub), enter, visit)
		}
	}
}
