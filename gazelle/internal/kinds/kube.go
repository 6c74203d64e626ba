package kinds

import (
	"path"
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
)

var kubeKind = &companionKind{
	name: "go_kube_library", suffix: "_kube", embedded: true,
	settings: []string{"generators", "header", "header_year", "write_back"},
	resolved: []string{"deps", "peers"},
}

// kube is the plan for a go_kube_library.
type kube struct {
	companion
	markers    scan.Markers
	generators []generators.Generator
}

func planKube(p *Package) plan {
	c := newCompanion(p, kubeKind)
	if p.settings.KubeGenerate == nil && c.old == nil {
		return nil
	}
	k := &kube{companion: c, markers: p.tree.Scanner.Markers(p.args.Rel, p.lib.files)}
	k.generators = generatorsOf(p.args.Rel, p.settings, k.markers, k.old)
	d := maintained
	if isUsersKube(p.settings, k.old) {
		d = untouched
	} else if len(k.generators) == 0 {
		d = unwanted
	}
	if !k.settle(d) {
		return nil
	}
	p.lib.copies = append(p.lib.copies, copies{k.copyNames(), k.adviceOnCopy})
	return k
}

// isUsersKube reports whether a rule is the user's, as it is without the directive.
func isUsersKube(s *directive.Settings, old *rule.Rule) bool {
	return old != nil && (s.KubeGenerate == nil && !s.KubeOff || old.ShouldKeep())
}

// generatorsOf returns those that a folder's go_kube_library has after a run. old is the rule before it, or nil.
func generatorsOf(rel string, s *directive.Settings, markers scan.Markers, old *rule.Rule) []generators.Generator {
	if isUsersKube(s, old) || query.IsFrozen(old, "generators") || old != nil && s.LeftOut {
		return generators.Named(old.AttrStrings("generators"))
	}
	wanted := slices.DeleteFunc(slices.Clone(generators.All), func(g generators.Generator) bool { return !wants(rel, s, markers, g) })
	if slices.Contains(generators.Names(wanted), "object") {
		return slices.DeleteFunc(wanted, func(g generators.Generator) bool { return g.Name == "deepcopy" })
	}
	return wanted
}

func wants(rel string, s *directive.Settings, markers scan.Markers, g generators.Generator) bool {
	named := slices.Contains(s.KubeGenerate, g.Name)
	if !named && !slices.Contains(s.KubeGenerate, "all") {
		return false
	}
	if g.Name == "register" {
		// A kubebuilder package has +groupName too, and declares those names itself.
		asks := markers.Has(g.Tag) || named && markers.Has("+groupName=") && !markers.Has("+kubebuilder:object:") && scan.KubeVersion.MatchString(path.Base(rel))
		return asks && !markers.Registers && !slices.Contains(markers.Lines, g.Tag+"false")
	}
	return markers.Has(g.Tag) && !slices.Equal(slices.Compact(markers.Values(g.Tag)), []string{"generate=false"})
}

// copyNames returns the generators' usual file names, and any file whose header says that one of their
// tools wrote it. object replaces deepcopy-gen's files too.
func (k *kube) copyNames() (names []string) {
	for _, g := range k.generators {
		names = append(names, g.File)
		for name, tool := range k.markers.GeneratedBy {
			if tool == g.Tool && tool != "controller-gen" || g.File == "zz_generated.deepcopy.go" && tool == "deepcopy-gen" {
				names = append(names, name)
			}
		}
	}
	return names
}

func (k *kube) adviceOnCopy(name string) string {
	if k.pkg.writesBack(k.old) && slices.ContainsFunc(k.generators, func(g generators.Generator) bool { return g.File == name }) {
		return ""
	}
	return canBeDeleted
}

func (k *kube) generate() *rule.Rule {
	r := k.newRule()
	if k.embed(); r == nil {
		return nil
	}
	k.pkg.namesOthers = k.pkg.namesOthers || k.mayHavePeers()
	k.pkg.setOutput(r)
	r.SetAttr("generators", generators.Names(k.generators))
	return r
}

func (k *kube) resolve(r *rule.Rule, resolver resolver) {
	editor.Mirror(r, k.old, "deps", k.pkg.lib.final("deps"))
	peers := k.peers(resolver)
	editor.SetIf(r, "peers", peers, len(peers) > 0)
}
