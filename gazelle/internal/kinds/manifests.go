package kinds

import (
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// The outputs of controller-gen. Each has the name of its directive.
var (
	crdsKind     = manifestKind(directive.CRDs, "crds", "+"+kubetags.GroupName, scan.Markers.IsVersion)
	rbacKind     = manifestKind(directive.RBAC, "rbac", "+"+kubetags.RBAC, hasMarker(kubetags.RBAC))
	webhooksKind = manifestKind(directive.Webhooks, "webhooks", "+"+kubetags.Webhook, hasMarker(kubetags.Webhook, kubetags.WebhookConfiguration))
)

func manifestKind(name, usualName, marker string, selects func(scan.Markers) bool) gathererKind {
	return gathererKind{
		name: name, directive: name, usualName: usualName, marker: marker, settings: []string{"warnings"}, resolved: []string{"packages"},
		// A package whose markers can't be read is listed, so that the build stops on it.
		selects: func(m scan.Markers) bool { return m.Broken || selects(m) },
	}
}

// hasMarker counts a marker wherever it stands. If controller-gen ignores it there, the build says so.
func hasMarker(names ...string) func(scan.Markers) bool {
	return func(m scan.Markers) bool { return m.Named(names...) != nil }
}

// newManifestRule returns the rule with its settings.
func (g *gatherer) newManifestRule(codes []string) *rule.Rule {
	r := g.newRule()
	g.pkg.setLevels(r, g.old, codes)
	return r
}

// fromComments is the plan for a kube_rbac or a kube_webhooks, which read nothing but markers.
type fromComments struct {
	*gatherer
	// defaults holds the attributes that a rule gets where it lacks them.
	defaults map[string]string
}

func planRBAC(p *Package) plan {
	if g := newGatherer(p, rbacKind); g != nil {
		return fromComments{g, map[string]string{"role_name": "manager-role"}} // as kubebuilder names it
	}
	return nil
}

func planWebhooks(p *Package) plan {
	if g := newGatherer(p, webhooksKind); g != nil {
		return fromComments{g, nil}
	}
	return nil
}

func (m fromComments) generate() *rule.Rule {
	r := m.newManifestRule(warnings.OfManifests)
	for attr, value := range m.defaults {
		r.SetAttr(attr, value)
	}
	return r
}

func (m fromComments) resolve(r *rule.Rule, resolver resolver) {
	m.pkg.setEntries(r, m.old, "packages", m.labels(resolver, "packages", target{prefersBinary: true, needsAll: true}))
	m.reportUnlistedMarkers()
}

// crds is the plan for a kube_crds.
type crds struct{ *gatherer }

func planCRDs(p *Package) plan {
	if g := newGatherer(p, crdsKind); g != nil {
		return crds{g}
	}
	return nil
}

func (c crds) generate() *rule.Rule { return c.newManifestRule(warnings.OfCRDs) }

func (c crds) resolve(r *rule.Rule, resolver resolver) {
	c.pkg.setEntries(r, c.old, "packages", c.labels(resolver, "packages", target{needsAll: true}))
	c.reportUnlistedVersions()
}
