package gazelle

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

// A package serves another if it holds the defaults, conversions or validation of that one's types.
// kube_codegen.sh uses those functions wherever the types occur, even if nothing imports the serving
// package, so it must be in peers. inputTypeTags holds, by generator, the tag that names the served package.
var inputTypeTags = map[string]string{
	"conversion": "+k8s:conversion-gen-external-types=", "defaults": "+k8s:defaulter-gen-input=", "validation": "+k8s:validation-gen-input=",
}

// indexByInputTypes indexes a go_kube_library by the packages that it serves.
func (l *openAPILang) indexByInputTypes(c *config.Config, r *rule.Rule, rel string) (specs []resolve.ImportSpec) {
	markers := l.scanMarkers(c.RepoRoot, rel, allStrings(r, "srcs"))
	for _, name := range r.AttrStrings("generators") {
		if tag, ok := inputTypeTags[name]; ok {
			for _, importPath := range markers.values(tag) {
				specs = append(specs, resolve.ImportSpec{Lang: name, Imp: importPath})
			}
		}
	}
	return specs
}

// implicitPeers returns the libraries that serve a package whose types this one uses.
func (j *job) implicitPeers(r resolver) (libraries []label.Label) {
	own := j.lib.AttrString("importpath")
	for _, name := range j.generatorNames() {
		if inputTypeTags[name] == "" {
			continue
		}
		inputs := j.markers.values(inputTypeTags[name])
		for importPath := range j.lang.reachedFrom(j.Config, append(inputs, own)) {
			for _, found := range r.index.FindRulesByImport(resolve.ImportSpec{Lang: name, Imp: importPath}, langName) {
				// Two packages may serve the same types. One that imports this one would make a cycle.
				f := j.lang.folders[found.Label.Pkg]
				if f.lib != nil && !slices.Contains(inputs, importPath) && !j.lang.reachedFrom(j.Config, []string{f.lib.AttrString("importpath")})[own] {
					libraries = append(libraries, label.New(found.Label.Repo, found.Label.Pkg, f.libName))
				}
			}
		}
	}
	return libraries
}

// reachedFrom returns some import paths with all that they import. It can't look into other modules.
func (l *openAPILang) reachedFrom(c *config.Config, todo []string) map[string]bool {
	reached := map[string]bool{}
	for ; len(todo) > 0; todo = todo[1:] {
		if !reached[todo[0]] {
			reached[todo[0]], todo = true, append(slices.Clip(todo), l.importsOf(c, todo[0])...)
		}
	}
	return reached
}

// importsOf returns nil for a package that isn't in this repository.
func (l *openAPILang) importsOf(c *config.Config, importPath string) []string {
	if l.imports == nil {
		l.imports = map[string]func() []string{}
		for rel, f := range l.folders {
			if f.lib != nil {
				l.imports[f.lib.AttrString("importpath")] = sync.OnceValue(func() []string {
					_, imports := packagesAndImports(filepath.Join(c.RepoRoot, rel), allStrings(f.lib, "srcs"))
					return imports
				})
			}
		}
	}
	if read := l.imports[importPath]; read != nil {
		return read()
	}
	return nil
}
