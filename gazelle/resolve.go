package gazelle

import (
	"slices"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/repo"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

const planKey = "_openapi_plan"

// A plan carries what GenerateRules learned over to Resolve.
type plan struct {
	*visit
	// standsAlone is true if no library embeds our rule.
	standsAlone bool
	// staleImports are those that only a checked-in generated file has.
	staleImports []string
	// folders and importPaths are what openapi_packages names.
	folders, importPaths []string
	incomplete           bool
}

// Imports indexes a rule that stands in for a go_library.
func (*openAPILang) Imports(_ *config.Config, r *rule.Rule, _ *rule.File) []resolve.ImportSpec {
	if r.Attr("srcs") != nil {
		return nil
	}
	return []resolve.ImportSpec{{Lang: "go", Imp: r.AttrString("importpath")}}
}

// CrossResolve lets Go rules import such a rule.
func (*openAPILang) CrossResolve(_ *config.Config, ix *resolve.RuleIndex, imp resolve.ImportSpec, lang string) []resolve.FindResult {
	if lang != "go" {
		return nil
	}
	return ix.FindRulesByImport(imp, langName)
}

func (l *openAPILang) Resolve(c *config.Config, ix *resolve.RuleIndex, rc *repo.RemoteCache, r *rule.Rule, _ any, from label.Label) {
	p := r.PrivateAttr(planKey).(*plan)
	if !p.standsAlone {
		if len(p.staleImports) > 0 {
			imports, _ := p.lib.PrivateAttr(config.GazelleImportsKey).(rule.PlatformStrings)
			imports, _ = imports.MapSlice(func(paths []string) ([]string, error) {
				return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return slices.Contains(p.staleImports, path) }), nil
			})
			l.goLang.Resolve(c, ix, rc, p.lib, imports, label.New(from.Repo, from.Pkg, p.lib.Name()))
		}
		// Go resolved the library just before.
		p.mirror(r, "deps", p.afterMerge("deps"))
	}
	covers := l.resolvePackages(c, ix, rc, p, from)
	setOrDelete(r, "packages", covers, len(covers) > 0)
	l.folders[from.Pkg].covers = covers
}
