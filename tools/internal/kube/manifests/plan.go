// Package manifests plans and checks controller-gen's YAML: CRDs, RBAC roles and webhook configurations.
package manifests

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Config describes a kube_crds, kube_rbac or kube_webhooks.
type Config struct {
	// Generator is crd, rbac or webhook.
	Generator string
	// Options holds the generator's own, each as name=value.
	Options  []string
	Packages []string
	GOARCH   string
	// Jobs is how many actions the rule has declared.
	Jobs int
}

// Plans returns c.Jobs plans. All versions of a group are in one, or its storage version would be wrong.
func Plans(stubs stage.Source, c Config) ([]runner.Plan, error) {
	shares, err := c.packagesByJob(stage.New(stubs))
	if err != nil {
		return nil, err
	}
	plans := make([]runner.Plan, c.Jobs)
	for i, packages := range shares {
		if packages == nil {
			continue
		}
		s := stage.New(stubs)
		job := runner.Job{Tool: "controller-gen", GOARCH: c.GOARCH, Output: runner.Out}
		job.Args = []string{strings.TrimSuffix(c.Generator+":"+strings.Join(c.Options, ","), ":"), "output:dir=" + runner.Out}
		for _, importPath := range packages {
			s.Input(importPath)
			job.Args = append(job.Args, "paths="+strconv.Quote(importPath))
		}
		if plans[i], err = runner.NewPlan(s, job, packages...); err != nil {
			return nil, err
		}
	}
	return plans, nil
}

// packagesByJob gives each group to the job of its first package's parent folder. The rule declares a job per
// parent, since it can't read a group's name.
func (c Config) packagesByJob(s *stage.Selection) ([][]string, error) {
	packages := slices.Compact(slices.Sorted(slices.Values(c.Packages)))
	if c.Generator != "crd" {
		return [][]string{packages}, nil
	}
	shares, jobOf := make([][]string, c.Jobs), map[string]int{}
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

// groupOf returns "" for a package that has no CRDs.
func groupOf(p *stub.Package) (group string) {
	if p == nil {
		return ""
	}
	for _, line := range p.MarkerLines() {
		if line == "+kubebuilder:skip" {
			return ""
		}
		if name, ok := strings.CutPrefix(line, "+groupName="); ok {
			group = strings.Trim(name, `"`)
		}
	}
	return group
}

// unlistedVersions finds a version of a kind that isn't listed, but that a listed version imports, usually to
// convert to it. Only Gazelle can see the versions that nothing imports.
func unlistedVersions(s *stage.Selection, importPath string, listed []string) (problems finding.List) {
	p := s.Stub(importPath)
	if groupOf(p) == "" {
		return nil
	}
	for _, f := range p.Files {
		for _, imp := range f.Imports {
			if other := s.Stub(imp.Path); other != nil && other.FirstParty && !slices.Contains(listed, imp.Path) && groupOf(other) == groupOf(p) {
				own := kinds(p)
				for kind, at := range kinds(other) {
					if _, shared := own[kind]; shared {
						problems = append(problems, finding.New(at, "add its library to packages, or put +kubebuilder:skip in its doc.go",
							"%s is a version of %s that packages leaves out, so the CRD would lack it and may store the wrong one", imp.Path, kind))
					}
				}
			}
		}
	}
	return problems
}

var structHead = regexp.MustCompile(`(?m)^(?:type |\t)(\w+) +struct\b`)

// kinds returns the structs that embed both TypeMeta and ObjectMeta. A type block may have several.
func kinds(p *stub.Package) map[string]finding.Position {
	found := map[string]finding.Position{}
	for _, f := range p.Files {
		for _, d := range f.Decls {
			heads := slices.DeleteFunc(structHead.FindAllStringSubmatchIndex(d.Text, -1), func(m []int) bool { return !slices.Contains(d.Names, d.Text[m[2]:m[3]]) })
			end := len(d.Text)
			for _, m := range slices.Backward(heads) {
				if text := d.Text[m[0]:end]; strings.Contains(text, ".TypeMeta") && strings.Contains(text, ".ObjectMeta") && strings.Contains(text, `json:"`) {
					found[d.Text[m[2]:m[3]]] = finding.Position{File: f.Path, Line: d.Line + strings.Count(d.Text[:m[0]], "\n")}
				}
				end = m[0]
			}
		}
	}
	return found
}
