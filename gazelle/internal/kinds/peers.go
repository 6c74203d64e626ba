package kinds

import (
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

func (k *kube) mayHavePeers() bool {
	return k.namedPeers() != nil || slices.ContainsFunc(k.generators, func(g generators.Generator) bool { return g.InputTag != "" })
}

// peers returns the labels of the packages that the generators need, and that this one may not import.
func (k *kube) peers(r resolver) []string {
	labels, old := k.servingPeers(r), []string(nil)
	for _, importPath := range k.namedPeers() {
		if to, err := k.pkg.resolvePackage(r, importPath); err == nil {
			labels = append(labels, to)
		} else {
			log.Printf("%s: a tag names %s, but no library has this import path (%v)\n  correct the tag, or add the module to go.mod", r.from, importPath, err)
			old = query.Strings(k.old, "peers") // when in doubt, drop nothing
		}
	}
	return labelTexts(r, labels, old...)
}

// namedPeers returns the import paths in the tags, but for the package's own and apimachinery's runtime,
// which the rule has anyway.
func (k *kube) namedPeers() (importPaths []string) {
	for _, g := range k.generators {
		for _, tag := range g.PeerTags {
			for _, value := range k.markers.Values(tag) {
				for name := range strings.SplitSeq(strings.Fields(value + " .")[0], ",") {
					// These two name a type.
					if strings.HasSuffix(tag, "interfaces=") || strings.HasSuffix(tag, "registry=") {
						name = strings.TrimPrefix(name[:max(0, strings.LastIndex(name, "."))], "*")
					}
					if strings.Contains(name, "/") && name != "k8s.io/apimachinery/pkg/runtime" && name != k.pkg.lib.importPath {
						importPaths = append(importPaths, name)
					}
				}
			}
		}
	}
	return importPaths
}

// servingPeers returns the libraries that serve a package whose types this one uses. A package serves another if it
// holds the defaults, conversions or validation of that one's types. kube_codegen.sh uses those functions
// wherever the types occur, even if nothing imports the serving package.
func (k *kube) servingPeers(r resolver) (labels []label.Label) {
	t, own := k.pkg.tree, k.pkg.lib.importPath
	for _, g := range k.generators {
		if g.InputTag == "" {
			continue
		}
		inputs := k.markers.Values(g.InputTag)
		for _, importPath := range slices.Sorted(maps.Keys(t.Reach(append(inputs, own)...))) {
			for _, f := range t.Servers(servedBy)[tree.Served{Generator: g.Name, ImportPath: importPath}] {
				// Two packages may serve the same types. One that imports this one would make a cycle.
				if lib := f.Library(); !slices.Contains(inputs, importPath) && !t.Reach(lib.ImportPath)[own] {
					labels = append(labels, label.New("", f.Rel, lib.Name))
					reportUnwritten(r, f)
				}
			}
		}
	}
	return labels
}

// servedBy returns the packages that a folder serves.
func servedBy(f *tree.Folder) (served []tree.Served) {
	rules := query.OfKind(f.Config, f.File, kubeKind.name)
	if rules == nil && (f.Settings.KubeGenerate == nil || f.Settings.LeftOut || !f.Updated && !f.IsPending()) {
		return nil
	}
	markers := f.Markers()
	// A BUILD file that this run creates, or doesn't update, may lack the rule.
	var running []generators.Generator
	if rules == nil || f.IsPending() {
		running = generatorsOf(f.Rel, f.Settings, markers, query.First(rules, query.HasImportPath))
	} else {
		for _, r := range rules {
			running = append(running, generators.Named(r.AttrStrings("generators"))...)
		}
	}
	for _, g := range running {
		if g.InputTag != "" {
			for _, importPath := range markers.Values(g.InputTag) {
				served = append(served, tree.Served{Generator: g.Name, ImportPath: importPath})
			}
		}
	}
	return served
}
