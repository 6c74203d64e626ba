package gazelle

import (
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/label"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

const kubeKind = "go_kube_library"

// A generator is a value of kube_generate.
type generator struct {
	name, tool, file string
	// tag starts the marker that asks for it, and peerTags those whose value names another package.
	tag      string
	peerTags []string
}

var generators = []generator{
	{"conversion", "conversion-gen", "zz_generated.conversion.go", "+k8s:conversion-gen=", []string{"+k8s:conversion-gen=", "+k8s:conversion-gen-external-types="}},
	{"deepcopy", "deepcopy-gen", "zz_generated.deepcopy.go", "+k8s:deepcopy-gen=", []string{"+k8s:deepcopy-gen:interfaces="}},
	{"defaults", "defaulter-gen", "zz_generated.defaults.go", "+k8s:defaulter-gen=", []string{"+k8s:defaulter-gen-input="}},
	{"lifecycle", "prerelease-lifecycle-gen", "zz_generated.prerelease-lifecycle.go", "+k8s:prerelease-lifecycle-gen=", nil},
	{"object", "controller-gen", "zz_generated.deepcopy.go", "+kubebuilder:object:", nil},
	{"register", "register-gen", "zz_generated.register.go", "+k8s:register-gen=", nil},
	{"validation", "validation-gen", "zz_generated.validations.go", "+k8s:validation-gen=", []string{"+k8s:validation-gen-input=", "+k8s:validation-gen-scheme-registry="}},
}

func kubeLibrary() *companion {
	return &companion{
		kind: kubeKind, suffix: "_kube", embedded: true,
		settings: []string{"generators", "header", "header_year", "write_back"}, resolved: []string{"deps", "peers"},
		decide: (*job).decideKube, copies: (*job).kubeCopies, resolve: (*job).resolveKube,
		fill: func(j *job, r *rule.Rule) {
			j.fillOutput(r)
			r.SetAttr("generators", j.generatorNames())
		},
	}
}

func (j *job) decideKube() decision {
	if j.kubeGenerate == nil && j.old == nil {
		return unwanted
	}
	j.markers = j.lang.scanMarkers(j.Config.RepoRoot, j.Rel, filesToScan(j.oldLib, j.lib.AttrStrings("srcs"), j.RegularFiles))
	for _, g := range generators {
		if j.wants(g) {
			j.generators = append(j.generators, g)
		}
	}
	if slices.Contains(j.generatorNames(), "object") {
		j.generators = slices.DeleteFunc(j.generators, func(g generator) bool { return g.name == "deepcopy" })
	}
	// Without the directive, a rule is the user's.
	isUsers := j.old != nil && (j.kubeGenerate == nil && !j.kubeOff || j.old.ShouldKeep())
	if isUsers || j.old != nil && isFrozen(j.old, "generators") {
		j.generators = slices.DeleteFunc(slices.Clone(generators), func(g generator) bool { return !slices.Contains(j.old.AttrStrings("generators"), g.name) })
	}
	switch {
	case isUsers:
		return untouched
	case len(j.generators) == 0:
		return unwanted
	}
	return maintained
}

func (j *job) wants(g generator) bool {
	named := slices.Contains(j.kubeGenerate, g.name)
	if !named && !slices.Contains(j.kubeGenerate, "all") {
		return false
	}
	if g.name == "register" {
		// A kubebuilder package has +groupName too, and declares those names itself.
		asks := j.markers.has(g.tag) || named && j.markers.has("+groupName=") && !j.markers.has("+kubebuilder:object:") && versionName.MatchString(path.Base(j.Rel))
		return asks && !j.markers.hasRegister && !slices.Contains(j.markers.markers, g.tag+"false")
	}
	return j.markers.has(g.tag) && !slices.Equal(slices.Compact(j.markers.values(g.tag)), []string{"generate=false"})
}

func (j *job) generatorNames() (names []string) {
	for _, g := range j.generators {
		names = append(names, g.name)
	}
	return names
}

// kubeCopies returns the generators' usual file names, and any file whose header says that one of their
// tools wrote it. object replaces deepcopy-gen's files too.
func (j *job) kubeCopies() (files []string) {
	for _, g := range j.generators {
		files = append(files, g.file)
		for name, tool := range j.markers.generatedBy {
			if tool == g.tool && tool != "controller-gen" || g.file == "zz_generated.deepcopy.go" && tool == "deepcopy-gen" {
				files = append(files, name)
			}
		}
	}
	return files
}

func (j *job) resolveKube(r *rule.Rule, resolver resolver) {
	j.mirror(r, "deps", j.afterMerge("deps"))
	var peers []string
	for _, importPath := range j.peerPaths() {
		to, err := golang.ResolveGo(j.Config, resolver.index, resolver.remote, importPath, resolver.from)
		if err != nil || to == label.NoLabel {
			log.Printf("%s: a tag names %s, but no library has this import path (%v)\n  correct the tag, or add the module to go.mod", resolver.from, importPath, err)
			peers = append(peers, allStrings(j.old, "peers")...) // when in doubt, drop nothing
			continue
		}
		peers = append(peers, to.Rel(resolver.from.Repo, resolver.from.Pkg).String())
	}
	for _, to := range j.implicitPeers(resolver) {
		peers = append(peers, to.Rel(resolver.from.Repo, resolver.from.Pkg).String())
	}
	setOrDelete(r, "peers", sortLabels(peers), peers != nil)
}

// peerPaths returns the import paths in the tags, but for the package's own and apimachinery's runtime,
// which the rule has anyway.
func (j *job) peerPaths() (paths []string) {
	for _, g := range j.generators {
		for _, tag := range g.peerTags {
			for _, value := range j.markers.values(tag) {
				for name := range strings.SplitSeq(strings.Fields(value + " .")[0], ",") {
					// These two name a type.
					if strings.HasSuffix(tag, "interfaces=") || strings.HasSuffix(tag, "registry=") {
						name = strings.TrimPrefix(name[:max(0, strings.LastIndex(name, "."))], "*")
					}
					if strings.Contains(name, "/") && name != "k8s.io/apimachinery/pkg/runtime" && name != j.lib.AttrString("importpath") {
						paths = append(paths, name)
					}
				}
			}
		}
	}
	return paths
}
