package manifests

import (
	"fmt"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const codeDropped = "marker-dropped"

// CRDs prepares a run that writes CRDs.
func CRDs(d *job.Draft) error {
	reportDropped(d, true, kubetags.GroupName, kubetags.VersionName)
	d.Advice = append(d.Advice, job.Advice{Text: "has no storage version", Remedy: "put +kubebuilder:storageversion above the type of one version"})
	return checkHeader(d)
}

// RBAC prepares a run that writes roles.
func RBAC(d *job.Draft) error {
	reportDropped(d, false, kubetags.RBAC)
	return checkHeader(d)
}

// Webhooks prepares a run that writes webhook configurations.
func Webhooks(d *job.Draft) error {
	reportDropped(d, false, kubetags.Webhook, kubetags.WebhookConfiguration)
	return checkHeader(d)
}

// reportDropped warns of each marker with one of the names that controller-gen ignores for its position, unless an
// identical marker stands where it counts. With perPackage, the identical marker must be in the same package.
func reportDropped(d *job.Draft, perPackage bool, names ...string) {
	s, packages, counted := d.Selection, d.Inputs, map[string]bool{}
	key := func(importPath string, m marker.Marker) string {
		if perPackage {
			return importPath + strings.TrimSpace(m.Text)
		}
		return strings.TrimSpace(m.Text)
	}
	for _, importPath := range packages {
		for _, m := range kubetags.Markers(s.Stub(importPath).Markers()).Named(names...) {
			counted[key(importPath, m)] = counted[key(importPath, m)] || m.Scope != marker.Local
		}
	}
	for _, importPath := range packages {
		p := s.Stub(importPath)
		for _, f := range p.Files {
			for _, b := range f.Markers {
				for _, m := range kubetags.Markers(b.Markers).Named(names...) {
					if p.FirstParty && !counted[key(importPath, m)] && !tags.Silences(b.Texts(), codeDropped) {
						d.Notes = append(d.Notes, finding.Finding{
							At: finding.Position{File: f.Path, Line: m.Line}, Code: codeDropped,
							Message: fmt.Sprintf("controller-gen ignores %s, since it doesn't stand free", strings.TrimSpace(m.Text)),
							Remedy:  "put it in a // comment between declarations, and add a blank line below it",
						})
					}
				}
			}
		}
	}
}
