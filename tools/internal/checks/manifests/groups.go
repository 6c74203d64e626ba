package manifests

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// ByGroup shares packages among jobs. All versions of a group are in one job, or its storage version would be wrong.
// A group goes to the job for its first package's parent folder. The rule declares a job per parent folder, since it can't
// read a group's name.
func ByGroup(stubs stage.Source, packages []string, jobs int) ([][]string, error) {
	s, packages := stage.New(stubs), slices.Compact(slices.Sorted(slices.Values(packages)))
	shares, jobOf := make([][]string, jobs), map[string]int{}
	var parents []string
	var problems finding.List
	for _, importPath := range packages {
		if !slices.Contains(parents, path.Dir(importPath)) {
			parents = append(parents, path.Dir(importPath))
		}
		group := groupOf(s.Stub(importPath))
		if _, known := jobOf[group]; !known {
			jobOf[group] = slices.Index(parents, path.Dir(importPath))
		}
		shares[jobOf[group]] = append(shares[jobOf[group]], importPath)
		problems = append(problems, unlistedVersions(s, importPath, packages)...)
	}
	return shares, problems.Err()
}

// VerifyGroups refuses a CRD without a group, which controller-gen writes all the same, as _<plural>.yaml.
func VerifyGroups(plan *job.Plan, result *runner.Result) (finding.List, error) {
	if slices.ContainsFunc(result.Files, func(f stage.File) bool { return strings.HasPrefix(f.Name, "_") }) {
		return nil, finding.New(diagnose.NewIndex(plan).Marker(withoutGroup(plan), "kubebuilder"), "put +groupName=<group> in its doc.go", "a listed package has kinds, but no group")
	}
	return nil, nil
}

// withoutGroup returns the first input that names no group, or else the first.
func withoutGroup(plan *job.Plan) string {
	for _, input := range plan.Inputs {
		var markers kubetags.Markers
		for _, f := range plan.Job.Package(input).Files {
			markers = append(markers, stub.FromText(f.Name, f.Text).Markers()...)
		}
		if markers.Group() == "" && !markers.IsSkipped() {
			return input
		}
	}
	return plan.Inputs[0]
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
