// Package manifests plans and checks controller-gen's YAML: CRDs, RBAC roles and webhook configurations.
package manifests

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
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
	// Header is the text to start each file with, or nil.
	Header []byte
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
		options := slices.Clone(c.Options)
		if c.Header != nil {
			options, job.Files = append(options, "headerFile="+runner.Header), []stage.File{{Name: runner.Header, Text: string(c.Header)}}
		}
		job.Args = []string{strings.TrimSuffix(c.Generator+":"+strings.Join(options, ","), ":"), "output:dir=" + runner.Out}
		for _, importPath := range packages {
			s.Input(importPath)
			job.Args = append(job.Args, "paths="+strconv.Quote(importPath))
		}
		if plans[i], err = runner.NewPlan(s, job, packages...); err != nil {
			return nil, err
		}
		plans[i].Notes = c.droppedMarkers(s, packages)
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
