package manifests

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const codeDropped = "marker-dropped"

// packageMarkers names, by generator, the markers that count only if they stand free.
var packageMarkers = map[string][]string{
	"crd":     {kubetags.GroupName, kubetags.VersionName},
	"rbac":    {kubetags.RBAC},
	"webhook": {kubetags.Webhook, kubetags.WebhookConfiguration},
}

// droppedMarkers warns of each such marker that controller-gen passes over, unless one that counts says the same.
func (c Config) droppedMarkers(s *stage.Selection, packages []string) (found finding.List) {
	names, counted := packageMarkers[c.Generator], map[string]bool{}
	// A role holds the rules of all packages, but a group is each package's own.
	key := func(importPath string, m marker.Marker) string {
		if c.Generator == "crd" {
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
						found = append(found, finding.Finding{
							At: finding.Position{File: f.Path, Line: m.Line}, Code: codeDropped,
							Message: fmt.Sprintf("controller-gen ignores %s, since it doesn't stand free", strings.TrimSpace(m.Text)),
							Remedy:  "put it in a // comment between declarations, and add a blank line below it",
						})
					}
				}
			}
		}
	}
	return found
}

// groupOf returns "" for a package that has no CRDs.
func groupOf(p *stub.Package) string {
	if p == nil {
		return ""
	}
	return kubetags.Markers(p.Markers()).Group()
}

// unlistedVersions finds a version of a kind that isn't listed, but that a listed version imports, usually to
// convert to it. Only Gazelle can see the versions that nothing imports.
func unlistedVersions(s *stage.Selection, importPath string, listed []string) (problems finding.List) {
	p := s.Stub(importPath)
	group := groupOf(p)
	if group == "" {
		return nil
	}
	for _, imported := range p.Imports() {
		if other := s.Stub(imported); other != nil && other.FirstParty && !slices.Contains(listed, imported) && groupOf(other) == group {
			own := kinds(p)
			for kind, at := range kinds(other) {
				if _, shared := own[kind]; shared {
					problems = append(problems, finding.New(at, "add its library to packages, or put +kubebuilder:skip in its doc.go",
						"%s is a version of %s that packages leaves out, so the CRD would lack it and may store the wrong one", imported, kind))
				}
			}
		}
	}
	return problems
}

// kinds returns the place of each of a package's kinds.
func kinds(p *stub.Package) map[string]finding.Position {
	found := map[string]finding.Position{}
	for _, f := range p.Files {
		for _, d := range f.Decls {
			if d.Kind != stub.Type {
				continue
			}
			parsed := f.Parse(d)
			for _, spec := range kubetags.Kinds(parsed.Syntax) {
				found[spec.Name.Name] = finding.Position{File: f.Path, Line: d.Line + parsed.Line(spec.Pos()) - 1}
			}
		}
	}
	return found
}
