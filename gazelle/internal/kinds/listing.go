package kinds

import (
	"log"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazel-contrib/bazel-gazelle/v2/walk"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// A listing is what a directive's list of packages names.
type listing struct {
	directive            string
	folders, importPaths []string
	// broken is true if an entry is malformed, or is a //dir without a Go package.
	broken bool
	// hasMissingTree is true if a //dir/... names no folder.
	hasMissingTree bool
}

// ownFolder says whether a list may name the folder that holds it.
type ownFolder bool

const (
	includeOwn ownFolder = true
	skipOwn    ownFolder = false
)

// list expands a directive. A //dir/... entry gives the folders that selects accepts; marker names what that
// looks for, in messages. It reads the folders itself, so a partial run sees the same packages as a full one.
func (p *Package) list(name, marker string, selects func(rel string, files []string) bool, own ownFolder) listing {
	l := listing{directive: name, broken: p.settings.Lists[name].Malformed}
	if l.broken {
		return l
	}
	skips := func(rel string) bool { return own == skipOwn && rel == p.args.Rel }
	for _, entry := range p.settings.Lists[name].Entries {
		pattern, isPattern := directive.ParsePattern(entry)
		if !isPattern {
			l.importPaths = append(l.importPaths, entry)
			continue
		}
		switch f, dir := p.tree.Open(p.args.Config, pattern.Rel); {
		case pattern.Below:
			found := slices.DeleteFunc(p.below(pattern.Rel, selects), skips)
			if len(found) == 0 {
				log.Printf("%s: # gazelle:%s %s yields nothing: no other package there is tagged\n  put %s in one, or correct the pattern", p.buildFile(), name, entry, marker)
			}
			l.folders, l.hasMissingTree = append(l.folders, found...), l.hasMissingTree || f == nil
		case skips(pattern.Rel):
		case f != nil && slices.ContainsFunc(slices.Concat(dir.GenFiles, dir.RegularFiles), scan.IsGoSource):
			l.folders = append(l.folders, pattern.Rel)
		default:
			l.broken = true
			log.Printf("%s: # gazelle:%s %s: there is no Go package in that folder\n  correct it, or end it in /... for the packages below", p.buildFile(), name, entry)
		}
	}
	return l
}

// goEnters reports whether the go command's ... takes in a folder with this name.
func goEnters(name string) bool {
	return name != "vendor" && name != "testdata" && !strings.HasPrefix(name, "_") && !strings.HasPrefix(name, ".")
}

// below returns the folders at or under rel that selects accepts.
func (p *Package) below(rel string, selects func(rel string, files []string) bool) (found []string) {
	p.tree.Walk(p.args.Config, rel, goEnters, func(f *tree.Folder, dir walk.DirInfo) {
		lib := query.First(query.OfKind(f.Config, dir.File, "go_library"), query.HasImportPath)
		if selects(f.Rel, tree.FilesToScan(lib, dir.RegularFiles, dir.RegularFiles)) {
			found = append(found, f.Rel)
		}
	})
	return found
}

// A target says which rule stands for a listed folder.
type target struct {
	// prefersBinary names a main package by its binary, which unlike its library is visible.
	prefersBinary bool
	// needsAll lists a library even if it isn't visible. The build then fails, where a shorter list would pass.
	needsAll bool
}

// resolveListing returns a listing's labels. complete is false if some entry couldn't be resolved. Its label may be among
// the rule's old ones, so the caller must keep those.
func (p *Package) resolveListing(l listing, r resolver, target target) (labels []label.Label, complete bool) {
	complete = true
	for _, rel := range l.folders {
		f := p.tree.Folder(rel)
		switch lib := f.Library(); {
		case lib == nil:
			complete = false
			log.Printf("%s: //%s is tagged, but has no go_library to cover\n  run Gazelle on the whole repository", r.from, rel)
			continue
		case target.prefersBinary && lib.Binary != "":
			labels = append(labels, label.New(r.from.Repo, rel, lib.Binary))
		case f.IsVisibleFrom(p.args.Rel):
			labels = append(labels, label.New(r.from.Repo, rel, lib.Name))
		case target.needsAll:
			labels = append(labels, label.New(r.from.Repo, rel, lib.Name))
			log.Printf("%s: it needs //%s, whose library isn't visible from here, so it won't build\n  add //%s:__pkg__ to that library's visibility", r.from, rel, p.args.Rel)
		default:
			log.Printf("%s: //%s is left out, since its library isn't visible from here\n  to include it, add //%s:__pkg__ to its visibility", r.from, rel, p.args.Rel)
			continue
		}
		reportUnwritten(r, f)
	}
	for _, importPath := range l.importPaths {
		if to, err := p.resolvePackage(r, importPath); err == nil {
			labels = append(labels, to)
		} else if importPath != golang.InferImportPath(p.args.Config, p.args.Rel) {
			complete = false
			log.Printf("%s: # gazelle:%s %s: no library has this import path (%v)\n  correct it, or add its module to go.mod", r.from, l.directive, importPath, err)
		}
	}
	return labels, complete
}

// resolvePackage is resolveImport for a package that a directive or a tag names. It knows those that only a
// full run would give a library.
func (p *Package) resolvePackage(r resolver, importPath string) (label.Label, error) {
	if f := p.tree.Imported(importPath); f != nil && f.Library().Rule == nil {
		reportUnwritten(r, f)
		return label.New(r.from.Repo, f.Rel, f.Library().Name), nil
	}
	return p.resolveImport(r, importPath)
}

// reportUnwritten says so if a rule names a library that isn't in its BUILD file yet.
func reportUnwritten(r resolver, f *tree.Folder) {
	if f.Library().Rule == nil {
		log.Printf("%s: it needs //%s, which has no go_library yet\n  run Gazelle there too", r.from, f.Rel)
	}
}

// setEntries gives a generated rule a list of labels.
func (p *Package) setEntries(r, old *rule.Rule, attr string, entries []string) {
	if old == nil {
		editor.SetList(r, attr, entries)
	} else {
		p.folder.Edit().SetEntries(r, old, attr, entries)
	}
}

// labelTexts returns labels as a rule writes them, sorted, with some more.
func labelTexts(r resolver, labels []label.Label, more ...string) []string {
	texts := slices.Clone(more)
	for _, to := range labels {
		texts = append(texts, r.relative(to))
	}
	slices.SortFunc(texts, func(a, b string) int {
		return strings.Compare(strings.Replace(a, ":", "\x00", 1), strings.Replace(b, ":", "\x00", 1))
	})
	return slices.Compact(texts)
}
