package kinds

import (
	"log"
	"maps"
	"path"
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

var kubeKind = &companionKind{
	name: "go_kube_library", suffix: "_kube", embedded: true,
	settings: []string{"asked_by", "flags", "generators", "header", "header_year", "warnings", "write_back"},
	resolved: []string{"deps", "elsewhere", "peers"},
}

// kube is the plan for a go_kube_library.
type kube struct {
	companion
	markers    scan.Markers
	generators []generators.Generator
}

func planKube(p *Package) plan {
	c := newCompanion(p, kubeKind)
	if p.settings.KubeGenerate == nil && p.settings.Declared == nil && c.old == nil {
		return nil
	}
	k := &kube{companion: c, markers: p.tree.Scanner.Markers(p.args.Rel, p.lib.files)}
	k.generators = append(generatorsOf(p.args.Rel, p.settings, k.markers, k.old), k.declared()...)
	d := maintained
	if isUsersKube(p.settings, k.markers, k.old) {
		d = untouched
	} else if len(k.generators) == 0 {
		d = unwanted
	}
	if d != untouched && p.settings.KubeGenerate != nil {
		k.reportOtherFiles()
	}
	if !k.settle(d) {
		return nil
	}
	p.lib.copies = append(p.lib.copies, copies{k.copyTools(), k.adviceOnCopy})
	return k
}

// isUsersKube reports whether a rule is the user's, as it is if no directive concerns it.
func isUsersKube(s *directive.Settings, markers scan.Markers, old *rule.Rule) bool {
	isDeclared := s.Declared != nil && query.Attr(old, "asked_by") != nil || askedFor(s, markers) != nil
	return old != nil && (s.KubeGenerate == nil && !s.KubeOff && !isDeclared || old.ShouldKeep())
}

// generatorsOf returns the built-in generators that a folder's go_kube_library has after this run. old is the rule before
// the run, or nil.
func generatorsOf(rel string, s *directive.Settings, markers scan.Markers, old *rule.Rule) []generators.Generator {
	if query.IsFrozen(old, "generators") || old != nil && (s.LeftOut || s.KubeGenerate == nil && !s.KubeOff) {
		return generators.Named(old.AttrStrings("generators"))
	}
	wanted := slices.DeleteFunc(slices.Clone(generators.All), func(g generators.Generator) bool {
		return !wants(rel, s, markers, g) || markers.WhyNoCopy(g.File, g.Tool) != ""
	})
	if slices.Contains(generators.Names(wanted), "object") {
		return slices.DeleteFunc(wanted, func(g generators.Generator) bool { return g.Name == "deepcopy" })
	}
	return wanted
}

func allows(s *directive.Settings, g generators.Generator) bool {
	return slices.Contains(s.KubeGenerate, g.Name) || slices.Contains(s.KubeGenerate, "all")
}

func wants(rel string, s *directive.Settings, markers scan.Markers, g generators.Generator) bool {
	if !allows(s, g) {
		return false
	}
	switch g.Name {
	case "register":
		// A kubebuilder package has +groupName too, and declares those names itself.
		byGroup := slices.Contains(s.KubeGenerate, g.Name) && markers.Has("+groupName=") && !markers.Has("+kubebuilder:object:") && scan.KubeVersion.MatchString(path.Base(rel))
		return (markers.Has(g.Tag) || byGroup) && !markers.Registers() && !markers.Contains(g.Tag+"false")
	case "conversion":
		// Under =false, conversion-gen still writes the explicit conversions, and registers the hand-written ones.
		explicit := markers.Has("+k8s:conversion-gen:explicit-from=") || markers.HasFunctions(g.Functions) && markers.HasSchemeBuilder()
		return markers.Has(g.Tag) || markers.Doc.Contains(g.Tag+"false") && explicit
	case "object":
		return slices.ContainsFunc(markers.Named("kubebuilder:object:generate", "kubebuilder:object:root"), func(m kubetags.Marker) bool { return kubetags.Value(m) != "false" })
	}
	return markers.Has(g.Tag)
}

// reportOtherFiles deals with each file that has the name of an output which the rule doesn't write.
func (k *kube) reportOtherFiles() {
	p, writers := k.pkg, map[string][]generators.Generator{}
	for _, g := range generators.All {
		writers[g.File] = append(writers[g.File], g)
	}
	for _, name := range slices.Sorted(maps.Keys(k.markers.GeneratedBy)) {
		isWanted := slices.ContainsFunc(writers[name], func(g generators.Generator) bool { return wants(p.args.Rel, p.settings, k.markers, g) })
		// A tag may be meant for a script. So may +groupName, unless the directive names register.
		isUnasked := func(g generators.Generator) bool {
			return !k.markers.Has(g.Tag) && (g.Name != "register" || !k.markers.Has("+groupName=") || k.markers.Registers())
		}
		switch {
		case writers[name] == nil || slices.ContainsFunc(k.generators, func(g generators.Generator) bool { return g.File == name }):
		case isWanted && k.markers.WhyNoCopy(name, writers[name][0].Tool) != "":
			k.reportInTheWay(name, writers[name][0].Tool)
		case generators.IsTool(k.markers.GeneratedBy[name]) && !k.markers.Broken &&
			slices.ContainsFunc(writers[name], func(g generators.Generator) bool { return allows(p.settings, g) }) &&
			!slices.ContainsFunc(writers[name], func(g generators.Generator) bool { return !isUnasked(g) }):
			p.leaveOutStale(name, k.old)
		}
	}
}

func (k *kube) reportInTheWay(name, tool string) {
	log.Printf("%s: %s, so it stays in srcs, and its generator doesn't run here\n  to generate it, delete or rename the file", path.Join(k.pkg.args.Rel, name), k.markers.WhyNoCopy(name, tool))
}

// copyTools returns the tool of each generator's usual file name, and of any file whose header says that one of the
// built-in tools wrote it. object replaces deepcopy-gen's files too.
func (k *kube) copyTools() map[string]string {
	tools := map[string]string{}
	for _, g := range k.generators {
		tools[g.File] = g.Tool
		for name, tool := range k.markers.GeneratedBy {
			if g.Tag != "" && (tool == g.Tool && tool != "controller-gen" || g.File == "zz_generated.deepcopy.go" && tool == "deepcopy-gen") {
				tools[name] = tool
			}
		}
	}
	return tools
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
	k.pkg.namesOthers = k.pkg.namesOthers || k.mayBorrow() || k.namedPeers() != nil
	k.pkg.setOutput(r)
	k.pkg.setLevels(r, k.old, warnings.OfHelpers)
	r.SetAttr("generators", generators.Names(k.generators))
	k.setArguments(r)
	return r
}

func (k *kube) resolve(r *rule.Rule, resolver resolver) {
	editor.Mirror(r, k.old, "deps", k.pkg.lib.final("deps"))
	k.setPeers(r, resolver)
}
