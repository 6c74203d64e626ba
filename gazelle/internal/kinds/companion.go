package kinds

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// A companionKind is a kind of rule that stands beside a go_library.
type companionKind struct {
	name string
	// suffix is added to the library's name to name the rule.
	suffix string
	// embedded is true if the library embeds the rule, and so compiles what it generates.
	embedded bool
	// settings names the attributes that are set from tags and directives.
	settings []string
	// resolved names the attributes that are set once the index is complete.
	resolved []string
}

var (
	// mirrored names the attributes that a companion takes from the library on every run.
	mirrored = []string{"importpath", "srcs"}
	// inherited names those that it takes only where it lacks them.
	inherited = []string{"tags", "target_compatible_with", "testonly", "visibility"}
)

func (k companionKind) info() rule.KindInfo {
	return kindInfo(k.name, []string{"importpath"}, slices.Concat(mirrored, k.settings), k.resolved)
}

type decision int

const (
	unwanted decision = iota
	maintained
	// untouched leaves the rule in the BUILD file as it is, and writes none if there is none.
	untouched
)

// A companion is one package's rule of a companionKind.
type companion struct {
	kind *companionKind
	pkg  *Package
	// old is the rule in the BUILD file, or nil.
	old      *rule.Rule
	decision decision
}

// newCompanion finds the existing rule to maintain: the embedded one, else the one with the usual name, else a
// renamed one for the same import path. Any other rule of the kind is the user's.
func newCompanion(p *Package, kind *companionKind) companion {
	c := companion{kind: kind, pkg: p}
	rules := p.existing(kind.name)
	if rules == nil {
		return c
	}
	c.old = query.First(rules, query.EmbeddedIn(p.lib.old), c.hasUsualName, c.isHandedOver)
	// The Go language would drop the user's own rules of this kind from embed.
	for _, r := range rules {
		if r != c.old && query.Embeds(p.lib.old, r.Name()) {
			p.embed(r.Name())
		}
	}
	return c
}

func (c *companion) usualName() string { return c.pkg.lib.name + c.kind.suffix }

// hasUsualName allows the number that nameFor may have added.
func (c *companion) hasUsualName(r *rule.Rule) bool {
	number, isNumbered := strings.CutPrefix(r.Name(), c.usualName()+"_")
	return r.Name() == c.usualName() || isNumbered && number != "" && strings.Trim(number, "0123456789") == ""
}

// isHandedOver reports whether Gazelle maintains a rule although the user has named it, and the library doesn't embed it.
func (c *companion) isHandedOver(r *rule.Rule) bool {
	lib := c.pkg.lib
	replacesLibrary := lib.old == nil && c.pkg.settings.Has(directive.Shared) && r.Attr("srcs") == nil
	cannotBeEmbedded := query.IsFrozen(lib.old, "embed") && r.Attr("packages") == nil
	return query.ImportedAs(lib.importPath)(r) && (!c.kind.embedded || r.ShouldKeep() || query.Kept(r, "packages") != nil || replacesLibrary || cannotBeEmbedded)
}

// settle follows a decision, and reports whether the package then has a rule that it compiles or that we maintain.
func (c *companion) settle(d decision) bool {
	p := c.pkg
	if d == maintained && c.wrapper() != nil {
		c.old, d = c.wrapper(), untouched
	}
	if d == maintained && p.isLeftOut(c.kind.name, c.old) || p.settings.LeftOut {
		d = untouched
	}
	if c.decision = d; d == unwanted && c.old != nil && !c.old.ShouldKeep() {
		p.folder.Edit().Remove(c.old, c.wrote, "no tag or directive asks for it")
	}
	return d == maintained || d == untouched && c.old != nil && (query.Embeds(p.lib.old, c.old.Name()) || p.lib.old == nil && c.old.Attr("srcs") == nil)
}

// wrapper returns a user's macro that has our rule's usual name and is embedded in the library, or nil.
func (c *companion) wrapper() *rule.Rule {
	r := query.First(query.Rules(c.pkg.args.File), query.Named(c.usualName()))
	if r == nil || c.old != nil || !query.Embeds(c.pkg.lib.old, r.Name()) || !query.HasImportPath(r) ||
		query.IsKind(c.pkg.args.Config, r, "go_library") || r.Kind() == "go_proto_library" {
		return nil
	}
	return r
}

// wrote reports whether Gazelle would have given the old rule an attribute.
func (c *companion) wrote(attr string) bool {
	if slices.Contains(inherited, attr) {
		value := c.pkg.lib.inherited(attr)
		return value != nil && query.IsSame(c.old.Attr(attr), value)
	}
	return slices.Contains(slices.Concat(mirrored, c.kind.settings, c.kind.resolved), attr) && !query.IsFrozen(c.old, attr) && query.Kept(c.old, attr) == nil
}

func (c *companion) name() string { return c.pkg.nameFor(c.old, c.usualName()) }

// newRule returns the rule with what it takes from the library, or nil if it is untouched.
func (c *companion) newRule() *rule.Rule {
	if c.decision != maintained {
		return nil
	}
	lib, r := c.pkg.lib, rule.NewRule(c.kind.name, c.name())
	if c.old != nil {
		c.pkg.folder.Edit().Watch(c.old, c.kind.settings)
	}
	editor.Mirror(r, c.old, "importpath", cmp.Or(lib.final("importpath"), rule.ExprFromValue(lib.importPath)))
	editor.Mirror(r, c.old, "srcs", query.Bare(lib.sources))
	for _, attr := range inherited {
		if value := lib.inherited(attr); value != nil {
			r.SetAttr(attr, value)
		}
	}
	return r
}

// embed adds a maintained rule to the library, and keeps an untouched one there.
func (c *companion) embed() {
	if lib, name := c.pkg.lib, c.name(); c.decision == maintained || query.Embeds(lib.old, name) {
		c.pkg.embed(name)
		if lib.embeds == nil {
			lib.embeds = map[string]string{}
		}
		lib.embeds[c.kind.name] = name
	}
}
