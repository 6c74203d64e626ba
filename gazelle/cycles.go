package gazelle

import (
	"log"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
)

// reportCycle names an import cycle through a shared file, which Bazel would show only as a list of labels.
func (l *openAPILang) reportCycle(rel string) {
	if cycle := l.pathTo(rel, l.folders[rel].packageLabels, map[string]bool{}); cycle != nil {
		log.Printf("%s: import cycle: //%s covers %s\n  put # gazelle:openapi_packages in a package that no covered package imports, or add # gazelle:openapi_held_by //%[2]s to %[4]s",
			l.folders[rel].file.Path, rel, strings.Join(cycle, ", which imports "), strings.Join(cycle[:len(cycle)-1], " and "))
	}
}

// pathTo returns a chain of first-party packages that leads from one of the labels to a folder.
func (l *openAPILang) pathTo(goal string, labels []string, seen map[string]bool) []string {
	for _, text := range labels {
		to, err := label.Parse(text)
		f := l.folders[to.Pkg]
		if err != nil || to.Repo != "" || to.Relative || f == nil || seen[to.String()] {
			continue
		}
		if seen[to.String()] = true; to.Pkg == goal {
			return []string{"//" + goal}
		}
		next := slices.Concat(allStrings(f.lib, "deps"), f.packageLabels)
		if f.types != nil && to.Name == f.types.Name() {
			next = allStrings(f.types, "deps")
		}
		if rest := l.pathTo(goal, next, seen); rest != nil {
			return append([]string{"//" + to.Pkg}, rest...)
		}
	}
	return nil
}
