package kinds

import (
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// askedFor returns the kube_generator directives whose marker a package has.
func askedFor(s *directive.Settings, markers scan.Markers) (asked []directive.Declared) {
	for _, d := range s.Declared {
		if slices.ContainsFunc(markers.Markers, func(m kubetags.Marker) bool { _, asks := kubetags.Asks(m, d.Marker); return asks }) {
			asked = append(asked, d)
		}
	}
	return asked
}

// absolute returns a built-in generator's name as it is, and a label as directives hold it.
func (k *kube) absolute(entry string) string {
	if to, err := label.Parse(entry); err == nil && generators.IsLabel(entry) {
		return to.Abs("", k.pkg.args.Rel).String()
	}
	return entry
}

// oldEntry returns what one of the old rule's dicts has for a generator, or nil.
func (k *kube) oldEntry(attr, generator string) *bzl.KeyValueExpr {
	dict, _ := query.Attr(k.old, attr).(*bzl.DictExpr)
	for i := 0; dict != nil && i < len(dict.List); i++ {
		if key, ok := dict.List[i].Key.(*bzl.StringExpr); ok && k.absolute(key.Value) == k.absolute(generator) {
			return dict.List[i]
		}
	}
	return nil
}

// declared returns the user's own generators that the rule has after a run. Those are the ones that markers ask
// for, and the ones that the user added, which have no entry in asked_by.
func (k *kube) declared() (all []generators.Generator) {
	p, askedBy := k.pkg, map[string][]string{}
	isFrozen := k.old != nil && (query.IsFrozen(k.old, "generators") || p.settings.LeftOut || isUsersKube(p.settings, k.markers, k.old))
	for _, d := range askedFor(p.settings, k.markers) {
		if text := d.Label.String(); !slices.Contains(askedBy[text], d.Marker) {
			askedBy[text] = append(askedBy[text], d.Marker)
		}
	}
	for _, entry := range query.Strings(k.old, "generators") {
		if generators.IsLabel(entry) && (isFrozen || k.oldEntry("asked_by", entry) == nil || slices.Contains(query.Kept(k.old, "generators"), entry)) {
			all = append(all, generators.Generator{Name: entry, Tool: "?", File: k.outOf(entry), AskedBy: askedBy[k.absolute(entry)]})
			delete(askedBy, k.absolute(entry))
		}
	}
	if isFrozen {
		return all
	}
	for _, text := range slices.Sorted(maps.Keys(askedBy)) {
		to, _ := label.Parse(text) // it came from a label
		g := generators.Generator{Name: to.Rel("", p.args.Rel).String(), Tool: "?", File: k.outOf(text), AskedBy: askedBy[text]}
		if k.markers.WhyNoCopy(g.File, g.Tool) != "" {
			k.reportInTheWay(g.File, g.Tool)
			continue
		}
		if all = append(all, g); g.File == "" && p.writesBack(k.old) {
			log.Printf("%s: Gazelle can't read the out of %s, so it can't leave the written-back copy out of srcs\n  add # gazelle:exclude for that file", p.buildFile(), text)
		}
	}
	k.leaveOutOldCopies(all)
	return all
}

// leaveOutOldCopies keeps a generator's written-back file out of srcs after its marker has gone, or its out has been
// renamed.
func (k *kube) leaveOutOldCopies(running []generators.Generator) {
	for _, name := range slices.Sorted(maps.Keys(k.markers.GeneratedBy)) {
		by := strings.ToLower(k.markers.GeneratedBy[name])
		if by == "" || k.markers.Broken || slices.ContainsFunc(running, func(g generators.Generator) bool { return g.File == name }) {
			continue
		}
		if slices.ContainsFunc(k.pkg.settings.Declared, func(d directive.Declared) bool {
			tool, _ := label.Parse(k.attrOf(d.Label.String(), "tool")) // a bare name is a label too
			isNew := k.old != nil && k.pkg.writesBack(k.old) && !slices.Contains(query.Strings(k.pkg.lib.old, "srcs"), name)
			return k.outOf(d.Label.String()) == name || isNew && k.oldEntry("asked_by", d.Label.String()) != nil && strings.ToLower(tool.Name) == by
		}) {
			k.pkg.leaveOutStale(name, k.old)
		}
	}
}

func (k *kube) outOf(entry string) string { return k.attrOf(entry, "out") }

// attrOf returns an attribute of a go_generator, or "" if it isn't written out in a BUILD file of this repository.
func (k *kube) attrOf(entry, attr string) string {
	to, err := label.Parse(k.absolute(entry))
	if err != nil || to.Repo != "" {
		return ""
	}
	if f, _ := k.pkg.tree.Open(k.pkg.args.Config, to.Pkg); f != nil {
		if r := query.First(query.Rules(f.File), query.Named(to.Name)); r != nil {
			return r.AttrString(attr)
		}
	}
	return ""
}

// setArguments sets asked_by and flags. An old entry stays if it is under # keep, or its generator is.
func (k *kube) setArguments(r *rule.Rule) {
	for attr, valueOf := range map[string]func(generators.Generator) []string{
		"asked_by": func(g generators.Generator) []string { return g.AskedBy },
		"flags":    func(g generators.Generator) []string { return k.pkg.settings.Flags[k.absolute(g.Name)] },
	} {
		dict := &bzl.DictExpr{}
		for _, g := range k.generators {
			old := k.oldEntry(attr, g.Name)
			if old != nil && (rule.ShouldKeep(old) || rule.ShouldKeep(old.Value) || slices.Contains(query.Kept(k.old, "generators"), g.Name)) {
				dict.List = append(dict.List, old)
			} else if values := valueOf(g); len(values) > 0 {
				dict.List = append(dict.List, &bzl.KeyValueExpr{Key: &bzl.StringExpr{Value: g.Name}, Value: rule.ExprFromValue(values)})
			}
		}
		var value bzl.Expr
		if dict.ForceMultiLine = len(dict.List) > 1; dict.List != nil {
			value = dict
		}
		editor.Overwrite(r, k.old, attr, value)
	}
}
