package kinds

import (
	"log"
	"path"
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// The outputs of controller-gen. Each has the name of its directive.
var (
	crdsKind     = manifestKind(directive.CRDs, "crds", "+groupName", func(m scan.Markers) bool { return m.Group() != "" })
	rbacKind     = manifestKind(directive.RBAC, "rbac", "+kubebuilder:rbac", func(m scan.Markers) bool { return m.Has("+kubebuilder:rbac") })
	webhooksKind = manifestKind(directive.Webhooks, "webhooks", "+kubebuilder:webhook", func(m scan.Markers) bool { return m.Has("+kubebuilder:webhook") })
)

func manifestKind(name, usualName, marker string, selects func(scan.Markers) bool) gathererKind {
	return gathererKind{name: name, directive: name, usualName: usualName, marker: marker, selects: selects, resolved: []string{"packages"}}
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
	r := m.newRule()
	for attr, value := range m.defaults {
		r.SetAttr(attr, value)
	}
	return r
}

func (m fromComments) resolve(r *rule.Rule, resolver resolver) {
	r.SetAttr("packages", m.labels(resolver, "packages", binaryOrLibrary))
}

// binaryOrLibrary is the target of markers that a main package often has. Only its binary is visible.
func binaryOrLibrary(from string, f *tree.Folder, lib *tree.Library) (name string, visible bool) {
	if lib.Binary != "" {
		return lib.Binary, true
	}
	return libraryTarget(from, f, lib)
}

// crds is the plan for a kube_crds.
type crds struct{ *gatherer }

func planCRDs(p *Package) plan {
	if g := newGatherer(p, crdsKind); g != nil {
		return crds{g}
	}
	return nil
}

func (c crds) generate() *rule.Rule { return c.newRule() }

func (c crds) resolve(r *rule.Rule, resolver resolver) {
	r.SetAttr("packages", c.labels(resolver, "packages", libraryTarget))
	c.reportUnlistedVersions()
}

// reportUnlistedVersions warns of each version of a listed group that the rule leaves out.
func (c crds) reportUnlistedVersions() {
	t, listed, groups := c.pkg.tree, slices.Clone(c.listing.folders), map[string]bool{}
	for _, importPath := range c.listing.importPaths {
		if f := t.Imported(importPath); f != nil {
			listed = append(listed, f.Rel)
		}
	}
	for _, rel := range listed {
		groups[t.Folder(rel).Markers().Group()] = true
	}
	for _, f := range t.Folders() {
		if !scan.AnyVersion.MatchString(path.Base(f.Rel)) || isVendored(f.Rel) || slices.Contains(listed, f.Rel) {
			continue
		}
		if group := f.Markers().Group(); group != "" && groups[group] && !isAnotherCopy(t, f.Rel, listed) {
			log.Printf("%s: # gazelle:kube_crds leaves out //%s, which is in the group %s too, so a CRD may lack a version and store the wrong one\n  add it to the list, or put +kubebuilder:skip in its doc.go", c.pkg.buildFile(), f.Rel, group)
		}
	}
}

// isAnotherCopy reports whether a version shares no parent folder with a listed one, and another kube_crds lists it.
// Test fixtures often define one group several times.
func isAnotherCopy(t *tree.Tree, rel string, listed []string) bool {
	if slices.ContainsFunc(listed, func(other string) bool { return path.Dir(other) == path.Dir(rel) }) {
		return false
	}
	for _, f := range t.Folders() {
		for _, entry := range f.Settings.Lists[directive.CRDs].Entries {
			if pattern, ok := directive.ParsePattern(entry); ok && pattern.Matches(rel) {
				return true
			}
		}
	}
	return false
}
