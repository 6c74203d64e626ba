package kinds

import (
	"log"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
)

// A gathererKind is a kind of rule that takes the libraries that a directive lists.
type gathererKind struct {
	name, directive string
	// usualName is that of a new rule.
	usualName string
	// selects says which packages a //dir/... pattern gives, and marker names what it looks for, in messages.
	selects func(scan.Markers) bool
	marker  string
	// settings names the attributes that are set from files and directives.
	settings []string
	// resolved names the attributes that are set once the index is complete.
	resolved []string
}

func (k gathererKind) info() rule.KindInfo {
	return kindInfo(k.name, k.resolved, k.settings, k.resolved)
}

// find returns the rule with the usual name, or else the only one.
func (k gathererKind) find(c *config.Config, f *rule.File) *rule.Rule {
	rules := query.OfKind(c, f, k.name)
	isOnly := func(*rule.Rule) bool { return len(rules) == 1 }
	isNumbered := func(r *rule.Rule) bool { return strings.HasPrefix(r.Name(), k.usualName+"_") }
	return query.First(rules, query.Named(k.usualName), isOnly, isNumbered)
}

// A gatherer is one package's rule of a gathererKind.
type gatherer struct {
	kind gathererKind
	pkg  *Package
	// old is the rule in the BUILD file, or nil.
	old     *rule.Rule
	listing listing
}

// newGatherer returns nil if the BUILD file is to stay as it is. Without its directive, a rule is the user's.
func newGatherer(p *Package, kind gathererKind) *gatherer {
	if !p.settings.Has(kind.directive) {
		return nil
	}
	g := &gatherer{kind: kind, pkg: p, old: kind.find(p.args.Config, p.args.File)}
	g.listing = p.list(kind.directive, kind.marker, func(rel string, files []string) bool { return kind.selects(p.tree.Scanner.Markers(rel, files)) }, includeOwn)
	switch {
	// A shorter list of CRDs or roles would build, so a mistyped folder must not rewrite it.
	case g.listing.broken || g.listing.hasMissingTree:
		p.reportPartialList(kind.name)
	case g.listing.folders == nil && g.listing.importPaths == nil: // list has said why
	case !p.isLeftOut(kind.name, g.old):
		return g
	}
	return nil
}

func (p *Package) reportPartialList(kind string) {
	log.Printf("%s: the %s is left as it was, since part of the list would build without an error", p.buildFile(), kind)
}

func (g *gatherer) newRule() *rule.Rule {
	p := g.pkg
	p.namesOthers = true
	r := rule.NewRule(g.kind.name, p.nameFor(g.old, g.kind.usualName))
	if g.old != nil {
		p.folder.Edit().Watch(g.old, g.kind.settings)
	}
	editor.SetIf(r, "visibility", []string{"//visibility:public"}, p.defaultVisibility() != nil)
	return r
}

// labels returns the value of the attribute that holds the listing. When in doubt, it drops no old entry.
func (g *gatherer) labels(r resolver, attr string, target target) []string {
	labels, complete := g.pkg.resolveListing(g.listing, r, target)
	if !complete {
		return labelTexts(r, labels, query.Strings(g.old, attr)...)
	}
	return labelTexts(r, labels)
}
