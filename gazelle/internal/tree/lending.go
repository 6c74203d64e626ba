package tree

import (
	"path/filepath"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/lending"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
)

// Needs returns what a package's generators need of others, after the walk, or nil. The first call asks memberOf
// about every folder that has a library.
func (t *Tree) Needs(importPath string, memberOf func(*Folder) *lending.Member) *lending.Needs {
	if t.needs == nil {
		var members []*lending.Member
		for _, f := range t.Folders() {
			if f.Library() != nil {
				if m := memberOf(f); m != nil {
					members = append(members, m)
				}
			}
		}
		t.needs = lending.Solve(repository{t, map[string]*scanned{}}, members)
	}
	return t.needs[importPath]
}

// repository is a lending.Repository.
type repository struct {
	*Tree
	scanned map[string]*scanned
}

type scanned struct {
	markers scan.Markers
	files   []string
}

func (r repository) Imports(importPath string) []string { return r.importsOf(importPath) }

func (r repository) Scan(importPath string) (scan.Markers, []string) {
	s := r.scanned[importPath]
	if s == nil {
		s = &scanned{}
		if f := r.Imported(importPath); f != nil {
			s.markers = f.Markers()
			for _, name := range s.markers.Sources {
				s.files = append(s.files, filepath.Join(f.Config.RepoRoot, f.Rel, name))
			}
		}
		r.scanned[importPath] = s
	}
	return s.markers, s.files
}

func (r repository) CanSee(user, library string) bool {
	f := r.Imported(library)
	markers, _ := r.Scan(library)
	return markers.Package != "main" && f.IsVisibleFrom(r.Imported(user).Rel)
}
