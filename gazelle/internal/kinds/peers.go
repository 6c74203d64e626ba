package kinds

import (
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/lending"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// mayBorrow reports whether one of the generators uses other packages' functions.
func (k *kube) mayBorrow() bool {
	return slices.ContainsFunc(k.generators, func(g generators.Generator) bool { return g.InputTag != "" })
}

func (k *kube) namedPeers() []string {
	return lending.Named(k.pkg.lib.importPath, k.markers, k.generators)
}

// setPeers sets the attributes that name the packages which the generators need, and which this one may not import.
func (k *kube) setPeers(r *rule.Rule, resolver resolver) {
	t, needs := k.pkg.tree, &lending.Needs{Named: k.namedPeers()}
	if k.mayBorrow() {
		if solved := t.Needs(k.pkg.lib.importPath, func(f *tree.Folder) *lending.Member { return memberOf(t, f) }); solved != nil {
			needs = solved
		}
	}
	var labels []label.Label
	var old []string
	for _, importPath := range needs.Named {
		if to, err := k.pkg.resolvePackage(resolver, importPath); err == nil {
			labels = append(labels, to)
		} else {
			log.Printf("%s: a tag names %s, but no library has this import path (%v)\n  correct the tag, or add the module to go.mod", resolver.from, importPath, err)
			old = query.Strings(k.old, "peers") // when in doubt, drop nothing
		}
	}
	labelOf := func(importPath string) label.Label {
		f := t.Imported(importPath)
		return label.New("", f.Rel, f.Library().Name)
	}
	for _, importPath := range needs.Peers {
		labels = append(labels, labelOf(importPath))
		reportUnwritten(resolver, t.Imported(importPath))
	}
	k.pkg.setEntries(r, k.old, "peers", labelTexts(resolver, labels, old...))

	var elsewhere bzl.Expr
	if len(needs.Elsewhere) > 0 {
		heads := map[string][]string{}
		for _, importPath := range slices.Sorted(maps.Keys(needs.Elsewhere)) {
			heads[resolver.relative(labelOf(importPath))] = slices.Compact(slices.Sorted(slices.Values(needs.Elsewhere[importPath])))
		}
		elsewhere = rule.ExprFromValue(heads)
	}
	editor.Overwrite(r, k.old, "elsewhere", elsewhere)
}

// memberOf returns nil for a folder that neither borrows nor lends.
func memberOf(t *tree.Tree, f *tree.Folder) *lending.Member {
	rules := query.OfKind(f.Config, f.File, kubeKind.name)
	if rules == nil && (f.Settings.KubeGenerate == nil || f.Settings.LeftOut || !f.Updated && !f.IsPending()) {
		// Its generators may still be run by a script, and its functions count all the same.
		lends := func(g generators.Generator) bool {
			return g.Functions != nil && g.Functions.IsInput(f.Markers().Markers, f.Markers().Doc)
		}
		if slices.ContainsFunc(strings.Split(f.Rel, "/"), func(name string) bool { return !goEnters(name) }) || !slices.ContainsFunc(generators.All, lends) {
			return nil
		}
		return &lending.Member{ImportPath: f.Library().ImportPath, Markers: f.Markers()}
	}
	m := &lending.Member{ImportPath: f.Library().ImportPath, Markers: f.Markers()}
	old := query.First(rules, query.HasImportPath)
	// A BUILD file that this run creates, or doesn't update, may lack the rule.
	if rules == nil || f.IsPending() {
		m.Running = generatorsOf(f.Rel, f.Settings, m.Markers, old)
	} else {
		for _, r := range rules {
			m.Running = append(m.Running, generators.Named(r.AttrStrings("generators"))...)
		}
	}
	kept := query.Kept(old, "peers")
	if m.IsFrozen = isUsersKube(f.Settings, m.Markers, old) || query.IsFrozen(old, "peers"); m.IsFrozen {
		kept = query.Strings(old, "peers")
	}
	for _, text := range kept {
		if to, err := label.Parse(text); err == nil && to.Repo == "" {
			if lib := t.Folder(to.Abs("", f.Rel).Pkg).Library(); lib != nil {
				m.Kept = append(m.Kept, lib.ImportPath)
			}
		}
	}
	return m
}
