package gazelle

import (
	"log"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/rule"
)

const crdsKind = "kube_crds"

// manifest returns the companion for one of controller-gen's outputs. Its directive has the name of its kind.
func manifest(kind, name, marker string, selects func(markerScan) bool) *companion {
	return &companion{
		kind: kind, name: name, resolved: []string{"packages"},
		decide: func(j *job) decision { return j.decideList(kind, marker, selects) },
		fill: func(j *job, r *rule.Rule) {
			if kind == "kube_rbac" {
				r.SetAttr("role_name", "manager-role") // kubebuilder's; an existing rule keeps its own
			}
		},
		resolve: func(j *job, r *rule.Rule, resolver resolver) {
			r.SetAttr("packages", j.resolvePackages(resolver, "packages"))
			if kind == crdsKind {
				j.reportUnlistedVersions()
			}
		},
	}
}

func manifests() []*companion {
	hasMarker := func(marker string) func(markerScan) bool { return func(s markerScan) bool { return s.has(marker) } }
	return []*companion{
		manifest(crdsKind, "crds", "+groupName", func(s markerScan) bool { return s.group() != "" }),
		manifest("kube_rbac", "rbac", "+kubebuilder:rbac", hasMarker("+kubebuilder:rbac")),
		manifest("kube_webhooks", "webhooks", "+kubebuilder:webhook", hasMarker("+kubebuilder:webhook")),
	}
}

// decideList is for a rule that its own directive asks for, with a list of packages.
func (j *job) decideList(directive, marker string, selects func(markerScan) bool) decision {
	list, asked := j.lists[directive]
	switch {
	case !asked:
		return untouched // without the directive, a rule is the user's
	case list.malformed || !j.expand(directive, marker, func(rel string, files []string) bool {
		return selects(j.lang.scanMarkers(j.Config.RepoRoot, rel, files))
	}):
		log.Printf("%s: the %s is left as it was, since part of the list would build without an error", j.buildFile(), j.kind)
		return untouched
	case j.listing.folders == nil && j.listing.importPaths == nil:
		return untouched // expand has said why
	}
	return maintained
}

// reportUnlistedVersions warns of each version of a listed group that kube_crds leaves out, among the
// folders that this run has seen.
func (j *job) reportUnlistedVersions() {
	groupOf := func(rel string) string {
		if f := j.lang.folders[rel]; f.lib != nil {
			return j.lang.scanMarkers(j.Config.RepoRoot, rel, allStrings(f.lib, "srcs")).group()
		}
		return ""
	}
	groups := map[string]bool{}
	listed := slices.Concat(j.listing.folders, j.listing.toIndex)
	for _, rel := range listed {
		if j.lang.folders[rel] != nil {
			groups[groupOf(rel)] = true
		}
	}
	for _, rel := range slices.Sorted(maps.Keys(j.lang.folders)) {
		if slices.Contains(listed, rel) || !anyVersionName.MatchString(path.Base(rel)) || slices.Contains(strings.Split(rel, "/"), "vendor") {
			continue
		}
		if group := groupOf(rel); group != "" && groups[group] && !j.isAnotherCopy(rel, listed) {
			log.Printf("%s: # gazelle:kube_crds leaves out //%s, which is in the group %s too, so a CRD may lack a version and store the wrong one\n  add it to the list, or put +kubebuilder:skip in its doc.go", j.buildFile(), rel, group)
		}
	}
}

// isAnotherCopy reports whether a version shares no parent folder with a listed one, and another kube_crds lists it.
// Test fixtures often define one group several times.
func (j *job) isAnotherCopy(rel string, listed []string) bool {
	if slices.ContainsFunc(listed, func(other string) bool { return path.Dir(other) == path.Dir(rel) }) {
		return false
	}
	for _, f := range j.lang.folders {
		for _, entry := range f.crds {
			if root, below, ok := parsePattern(entry); ok && (root == rel || below && (root == "" || strings.HasPrefix(rel, root+"/"))) {
				return true
			}
		}
	}
	return false
}
