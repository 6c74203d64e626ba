package gazelle

import (
	"context"
	"log"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"github.com/bazelbuild/bazel-gazelle/repo"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/walk"
)

// expand records what openapi_packages names, and returns the folders that must be indexed for it.
// It reads the folders itself, so a partial run sees the same packages as a full one.
func (l *openAPILang) expand(v *visit, p *plan) (toIndex []string) {
	for _, entry := range v.packages {
		pattern, isPattern := strings.CutPrefix(entry, "//")
		switch {
		case !packageArg.MatchString(entry):
			p.incomplete = true // Configure has said why
		case isPattern:
			found := l.taggedBelow(v.Config.RepoRoot, strings.TrimSuffix(strings.TrimSuffix(pattern, "..."), "/"))
			if found = slices.DeleteFunc(found, func(rel string) bool { return rel == v.Rel }); len(found) == 0 {
				log.Printf("%s: # gazelle:openapi_packages %s yields nothing: no other package there is tagged\n  put +k8s:openapi-gen=true in a doc.go, or correct the pattern", v.File.Path, entry)
			}
			p.folders, toIndex = append(p.folders, found...), append(toIndex, found...)
		default:
			p.importPaths = append(p.importPaths, entry)
			if rel, ok := strings.CutPrefix(entry, golang.InferImportPath(v.Config, "")+"/"); ok {
				toIndex = append(toIndex, rel)
			}
		}
	}
	return toIndex
}

func (l *openAPILang) taggedBelow(root, rel string) (found []string) {
	dir, err := walk.GetDirInfo(rel)
	if err != nil {
		return nil
	}
	if s := l.scan(root, rel, dir.RegularFiles); s.Definitions || s.broken {
		found = append(found, rel)
	}
	// Without an index, Gazelle won't visit this folder.
	if l.folders[rel] == nil {
		l.folders[rel] = newFolder(config.New(), dir.File)
	}
	for _, sub := range dir.Subdirs {
		if sub != "vendor" && sub != "testdata" {
			found = append(found, l.taggedBelow(root, path.Join(rel, sub))...)
		}
	}
	return found
}

// resolvePackages returns the labels for the packages attribute.
func (l *openAPILang) resolvePackages(c *config.Config, ix *resolve.RuleIndex, rc *repo.RemoteCache, p *plan, from label.Label) []string {
	var labels []string
	add := func(to label.Label) {
		if to.Repo == "" {
			to.Repo = from.Repo
		}
		if to.Repo != from.Repo || to.Pkg != from.Pkg {
			labels = append(labels, to.Rel(from.Repo, from.Pkg).String())
		}
	}
	for _, rel := range p.folders {
		if f := l.folders[rel]; f.lib != nil {
			add(label.New("", rel, f.libName))
		} else {
			p.incomplete = true
			log.Printf("%s: //%s is tagged, but has no go_library to cover\n  run Gazelle on the whole repository", from, rel)
		}
	}
	for _, importPath := range p.importPaths {
		if to, err := golang.ResolveGo(c, ix, rc, importPath, from); err == nil && to != label.NoLabel {
			add(to)
		} else if importPath != golang.InferImportPath(c, from.Pkg) {
			p.incomplete = true
			log.Printf("%s: # gazelle:openapi_packages %s: no library has this import path (%v)\n  correct it, or add its module to go.mod", from, importPath, err)
		}
	}
	// When in doubt, drop nothing.
	if p.incomplete {
		labels = append(labels, allStrings(p.old, "packages")...)
	}
	slices.SortFunc(labels, func(a, b string) int {
		return strings.Compare(strings.Replace(a, ":", "\x00", 1), strings.Replace(b, ":", "\x00", 1))
	})
	return slices.Compact(labels)
}

// AfterResolvingDeps reports import cycles, which Bazel would show only as a list of labels.
func (l *openAPILang) AfterResolvingDeps(context.Context) {
	for _, rel := range slices.Sorted(maps.Keys(l.folders)) {
		if l.folders[rel].covers == nil {
			continue
		}
		if cycle := l.pathTo(rel, l.folders[rel].covers, map[string]bool{}); cycle != nil {
			log.Printf("%s: import cycle: //%s covers %s\n  put # gazelle:openapi_packages in a package that no covered package imports",
				l.folders[rel].file.Path, rel, strings.Join(cycle, ", which imports "))
		}
	}
}

// pathTo returns a chain of first-party packages that leads from one of the labels to a folder.
func (l *openAPILang) pathTo(goal string, labels []string, seen map[string]bool) []string {
	for _, text := range labels {
		to, err := label.Parse(text)
		f := l.folders[to.Pkg]
		if err != nil || to.Repo != "" || to.Relative || f == nil || seen[to.Pkg] {
			continue
		}
		if seen[to.Pkg] = true; to.Pkg == goal {
			return []string{"//" + goal}
		}
		if rest := l.pathTo(goal, slices.Concat(allStrings(f.lib, "deps"), f.covers), seen); rest != nil {
			return append([]string{"//" + to.Pkg}, rest...)
		}
	}
	return nil
}
