package gazelle

import (
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"github.com/bazelbuild/bazel-gazelle/walk"
)

// A listing is what a list of packages names.
type listing struct {
	directive            string
	folders, importPaths []string
	// toIndex holds the folders that Gazelle must index to resolve the entries.
	toIndex []string
}

// expand fills j.listing from a directive, and is false if a //dir entry has no Go package. A //dir/... entry
// gives the folders that selects accepts; marker names what that looks for, in messages. expand reads the
// folders itself, so a partial run sees the same packages as a full one.
func (j *job) expand(directive, marker string, selects func(rel string, files []string) bool) (ok bool) {
	ok, j.listing.directive = true, directive
	// An openapi_packages folder has its own files in srcs.
	isOwn := func(rel string) bool { return rel == j.Rel && j.name == "" }
	for _, entry := range j.lists[directive].entries {
		rel, below, isFolder := parsePattern(entry)
		var found []string
		switch {
		case !isFolder:
			j.listing.importPaths = append(j.listing.importPaths, entry)
			if rel, isOurs := strings.CutPrefix(entry, golang.InferImportPath(j.Config, "")+"/"); isOurs {
				j.listing.toIndex = append(j.listing.toIndex, rel)
			}
		case below:
			if found = slices.DeleteFunc(j.lang.below(j.Config, rel, selects), isOwn); len(found) == 0 {
				log.Printf("%s: # gazelle:%s %s yields nothing: no other package there is tagged\n  put %s in one, or correct the pattern", j.File.Path, directive, entry, marker)
				// A shorter list of CRDs or roles would build, so a mistyped folder must not rewrite it.
				_, err := walk.GetDirInfo(rel)
				ok = ok && (err == nil || j.name == "")
			}
		case !isOwn(rel):
			if dir, err := j.lang.openFolder(j.Config, rel); err == nil && slices.ContainsFunc(append(dir.GenFiles, dir.RegularFiles...), isGoSource) {
				found = []string{rel}
			} else {
				ok = false
				log.Printf("%s: # gazelle:%s %s: there is no Go package in that folder\n  correct it, or end it in /... for the packages below", j.File.Path, directive, entry)
			}
		}
		j.listing.folders, j.listing.toIndex = append(j.listing.folders, found...), append(j.listing.toIndex, found...)
	}
	return ok
}

// openFolder reads a folder that Gazelle may not have come to, or won't without an index.
func (l *openAPILang) openFolder(c *config.Config, rel string) (walk.DirInfo, error) {
	dir, err := walk.GetDirInfo(rel)
	if err == nil && l.folders[rel] == nil {
		l.folders[rel] = newFolder(c, dir.File)
	}
	return dir, err
}

// below returns the folders at or under rel that selects accepts. It skips those that the go command's ... skips.
func (l *openAPILang) below(c *config.Config, rel string, selects func(rel string, files []string) bool) (found []string) {
	dir, err := l.openFolder(c, rel)
	if err != nil {
		return nil
	}
	if selects(rel, filesToScan(existingLibrary(c, dir.File), dir.RegularFiles, dir.RegularFiles)) {
		found = append(found, rel)
	}
	for _, sub := range dir.Subdirs {
		if sub != "vendor" && sub != "testdata" && sub[0] != '_' && sub[0] != '.' {
			found = append(found, l.below(c, path.Join(rel, sub), selects)...)
		}
	}
	return found
}

// resolvePackages returns the labels for the attribute that holds the listing.
func (j *job) resolvePackages(r resolver, attr string) []string {
	var labels []string
	from, complete := r.from, true
	add := func(to label.Label) {
		if to.Repo == "" {
			to.Repo = from.Repo
		}
		if types := j.lang.folders[to.Pkg].typesFor("//" + from.Pkg); types != "" && to.Repo == from.Repo && j.name == "" {
			to.Name = types
		}
		if to.Repo != from.Repo || to.Pkg != from.Pkg || j.name != "" {
			labels = append(labels, to.Rel(from.Repo, from.Pkg).String())
		}
	}
	for _, rel := range j.listing.folders {
		switch f := j.lang.folders[rel]; {
		case f.lib == nil:
			complete = false
			log.Printf("%s: //%s is tagged, but has no go_library to cover\n  run Gazelle on the whole repository", from, rel)
		// A main package often has RBAC markers, and only its binary is visible.
		case f.binary != "" && (j.kind == "kube_rbac" || j.kind == "kube_webhooks"):
			add(label.New("", rel, f.binary))
		case rel != from.Pkg && !isVisible(f.visibility, rel, from.Pkg):
			log.Printf("%s: //%s is left out, since its library isn't visible from here\n  to include it, add //%s:__pkg__ to its visibility", from, rel, from.Pkg)
		default:
			add(label.New("", rel, f.libName))
		}
	}
	for _, importPath := range j.listing.importPaths {
		if to, err := golang.ResolveGo(j.Config, r.index, r.remote, importPath, from); err == nil && to != label.NoLabel {
			add(to)
		} else if importPath != golang.InferImportPath(j.Config, from.Pkg) {
			complete = false
			log.Printf("%s: # gazelle:%s %s: no library has this import path (%v)\n  correct it, or add its module to go.mod", from, j.listing.directive, importPath, err)
		}
	}
	// An entry that didn't resolve may be among the old labels, so keep them all.
	if !complete {
		labels = append(labels, allStrings(j.old, attr)...)
	}
	return sortLabels(labels)
}

func sortLabels(labels []string) []string {
	slices.SortFunc(labels, func(a, b string) int {
		return strings.Compare(strings.Replace(a, ":", "\x00", 1), strings.Replace(b, ":", "\x00", 1))
	})
	return slices.Compact(labels)
}

// isVisible reports whether a target in one package may be visible from another. A package_group counts as visible.
func isVisible(visibility []string, owner, from string) bool {
	return len(visibility) == 0 || slices.ContainsFunc(visibility, func(text string) bool {
		to, err := label.Parse(text)
		switch to = to.Abs("", owner); {
		case err == nil && to.Name == "__pkg__":
			return to.Pkg == from
		case err == nil && to.Name == "__subpackages__":
			return to.Pkg == "" || strings.HasPrefix(from+"/", to.Pkg+"/")
		}
		return text != "//visibility:private"
	})
}
