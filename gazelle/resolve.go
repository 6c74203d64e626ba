package gazelle

import (
	"slices"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/repo"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

// jobKey is the private attribute that carries a job from GenerateRules to Resolve.
const jobKey = "_openapi_job"

// A resolver holds what Gazelle gives to Resolve.
type resolver struct {
	index  *resolve.RuleIndex
	remote *repo.RemoteCache
	from   label.Label
}

// Imports indexes a go_openapi_library without srcs by its import path, since it stands in for a go_library.
// It also indexes each go_kube_library (see peers.go), and records each go_kube_clients' layout.
func (l *openAPILang) Imports(c *config.Config, r *rule.Rule, f *rule.File) []resolve.ImportSpec {
	if isKind(c, r, clientsKind) {
		l.clients[r.AttrString("importpath")] = newClientLayout(f.Pkg, r)
	}
	if isKind(c, r, kubeKind) {
		return l.indexByInputTypes(c, r, f.Pkg)
	}
	if !isKind(c, r, libraryKind) || r.Attr("srcs") != nil {
		return nil
	}
	return []resolve.ImportSpec{{Lang: "go", Imp: r.AttrString("importpath")}}
}

// CrossResolve resolves a Go import to a go_openapi_library without srcs, or to a generated client's library.
func (l *openAPILang) CrossResolve(_ *config.Config, ix *resolve.RuleIndex, imp resolve.ImportSpec, lang string) []resolve.FindResult {
	if lang != "go" {
		return nil
	}
	return append(ix.FindRulesByImport(imp, langName), l.resolveClient(imp.Imp)...)
}

// Resolve runs just after Go has resolved the library.
func (l *openAPILang) Resolve(c *config.Config, ix *resolve.RuleIndex, rc *repo.RemoteCache, r *rule.Rule, _ any, from label.Label) {
	j := r.PrivateAttr(jobKey).(*job)
	if j.staleImports != nil && !j.standsAlone {
		imports, _ := j.lib.PrivateAttr(config.GazelleImportsKey).(rule.PlatformStrings)
		imports, _ = imports.MapSlice(func(paths []string) ([]string, error) {
			return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return slices.Contains(j.staleImports, path) }), nil
		})
		l.goLang.Resolve(c, ix, rc, j.lib, imports, label.New(from.Repo, from.Pkg, j.lib.Name()))
		j.staleImports = nil
	}
	if j.decision == maintained {
		j.resolve(j, r, resolver{ix, rc, from})
	}
}
