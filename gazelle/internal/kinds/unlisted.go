package kinds

import (
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// listed returns the folders in this rule's list.
func (g *gatherer) listed() []string {
	t, listed := g.pkg.tree, slices.Clone(g.listing.folders)
	for _, importPath := range g.listing.importPaths {
		if f := t.Imported(importPath); f != nil {
			listed = append(listed, f.Rel)
		}
	}
	return append(listed, foldersOf(g.pkg.args.Rel, query.Kept(g.old, "packages"))...)
}

func foldersOf(from string, labels []string) (rels []string) {
	for _, text := range labels {
		if to, err := label.Parse(text); err == nil && to.Repo == "" {
			rels = append(rels, to.Abs("", from).Pkg)
		}
	}
	return rels
}

// unlisted returns the folders with a library that this rule leaves out, and that the go command's ./... has.
func (g *gatherer) unlisted() []*tree.Folder {
	listed := g.listed()
	return slices.DeleteFunc(g.pkg.tree.Folders(), func(f *tree.Folder) bool {
		return slices.Contains(listed, f.Rel) || f.Library() == nil || slices.ContainsFunc(strings.Split(f.Rel, "/"), func(name string) bool { return !goEnters(name) })
	})
}

// isListedElsewhere reports whether another directive or rule of this kind has a folder.
func (g *gatherer) isListedElsewhere(wanted *tree.Folder) bool {
	for _, f := range g.pkg.tree.Folders() {
		for _, entry := range f.Settings.Lists[g.kind.directive].Entries {
			if pattern, ok := directive.ParsePattern(entry); f.Rel != g.pkg.args.Rel && (ok && pattern.Matches(wanted.Rel) || entry == wanted.Library().ImportPath) {
				return true
			}
		}
		maintained := g.kind.find(f.Config, f.File)
		for _, r := range query.OfKind(f.Config, f.File, g.kind.name) {
			labels := query.Strings(r, "packages")
			if r == maintained && f.Settings.Has(g.kind.directive) {
				labels = query.Kept(r, "packages")
			}
			if slices.Contains(foldersOf(f.Rel, labels), wanted.Rel) {
				return true
			}
		}
	}
	return false
}

// reportUnlistedMarkers names each package whose markers are in no rule's output.
func (g *gatherer) reportUnlistedMarkers() {
	for _, f := range g.unlisted() {
		if markers := f.Markers(); !markers.Broken && g.kind.selects(markers) && !g.isListedElsewhere(f) {
			log.Printf("%s: # gazelle:%s leaves out //%s, whose %s markers are then in no %[2]s\n  add it to the list, or write //... for all packages", g.pkg.buildFile(), g.kind.directive, f.Rel, g.kind.marker)
		}
	}
}

// reportUnlistedVersions names each version of a listed group that the rule leaves out, and each package with
// kinds that a pattern passes over for its name.
func (g *gatherer) reportUnlistedVersions() {
	listed, groups := g.listed(), map[string]bool{}
	for _, rel := range listed {
		if f := g.pkg.tree.Folder(rel); f != nil {
			groups[f.Markers().Group()] = true
		}
	}
	for _, f := range g.unlisted() {
		markers := f.Markers()
		// Test fixtures often define one group several times.
		isBeside := slices.ContainsFunc(listed, func(other string) bool { return path.Dir(other) == path.Dir(f.Rel) })
		switch group := markers.Group(); {
		case group == "":
		case markers.IsVersion() && groups[group] && (isBeside || !g.isListedElsewhere(f)):
			log.Printf("%s: # gazelle:kube_crds leaves out //%s, which is in the group %s too, so a CRD may lack a version and store the wrong one\n  add it to the list, or put +kubebuilder:skip in its doc.go", g.pkg.buildFile(), f.Rel, group)
		case !markers.IsVersion() && markers.HasKinds && slices.ContainsFunc(g.pkg.settings.Lists[g.kind.directive].Entries, matches(f.Rel)):
			log.Printf("%s: # gazelle:kube_crds leaves out //%s, which has kinds, but isn't named like a version\n  put +versionName=<version> or +kubebuilder:skip in its doc.go", g.pkg.buildFile(), f.Rel)
		}
	}
}

func matches(rel string) func(entry string) bool {
	return func(entry string) bool {
		pattern, ok := directive.ParsePattern(entry)
		return ok && pattern.Matches(rel)
	}
}
