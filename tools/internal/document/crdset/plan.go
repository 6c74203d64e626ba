package crdset

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// An Edit is a yq expression for the files that match a glob.
type Edit struct{ Glob, Expression string }

// A Plan is what a set has besides its jobs.
type Plan struct {
	Edits []Edit
	// Unedited holds the CRDs that are in no job.
	Unedited []CRD
	Warnings finding.List
}

// A Job has all that decides its Result, and nothing else, so an edit to another job's CRDs doesn't rerun it.
type Job struct{ Tasks []Task }

// A Task is a CRD with its edits, in order.
type Task struct {
	CRD   CRD
	Edits []Edit
}

// A Result is what came of a Job.
type Result struct {
	CRDs []CRD
	// Used holds the edits that changed something.
	Used []Edit
}

func (e Edit) matches(c CRD) bool {
	return slices.ContainsFunc(c.Aliases, func(name string) bool {
		matched, _ := path.Match(e.Glob, name) // Share has checked the syntax
		return matched
	})
}

// Share deals the CRDs that have edits into a number of jobs, which the rule has to choose before it can read any.
func Share(crds []CRD, edits []Edit, jobs int) (plan Plan, _ []Job, err error) {
	if err := checkGlobs(crds, edits); err != nil {
		return plan, nil, err
	}
	plan.Edits = edits
	byGroup := map[string][]Task{}
	for _, c := range slices.SortedFunc(slices.Values(crds), func(a, b CRD) int { return cmp.Compare(a.File, b.File) }) {
		if own := slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return !e.matches(c) }); len(own) > 0 {
			// In a bundle, the line moves with every edit above it.
			c.From = edited(c.File)
			byGroup[c.Group] = append(byGroup[c.Group], Task{c, own})
		} else {
			plan.Unedited = append(plan.Unedited, c)
		}
	}
	shares := make([]Job, jobs)
	for i, group := range slices.Sorted(maps.Keys(byGroup)) {
		shares[i%jobs].Tasks = append(shares[i%jobs].Tasks, byGroup[group]...)
	}
	// Each spare job takes half of the largest one.
	for spare := len(byGroup); spare < jobs; spare++ {
		largest := &shares[0]
		for i := range shares[:spare] {
			if len(shares[i].Tasks) > len(largest.Tasks) {
				largest = &shares[i]
			}
		}
		half := (len(largest.Tasks) + 1) / 2
		shares[spare].Tasks, largest.Tasks = largest.Tasks[half:], largest.Tasks[:half]
	}
	return plan, shares, nil
}

func edited(file string) finding.Position {
	return finding.Position{File: file + ", as edited", Line: 1}
}

func checkGlobs(crds []CRD, edits []Edit) error {
	var problems finding.List
	for _, e := range slices.CompactFunc(slices.Clone(edits), func(a, b Edit) bool { return a.Glob == b.Glob }) {
		if _, err := path.Match(e.Glob, ""); err != nil {
			problems = append(problems, finding.New(finding.Position{}, "use *, ? and [a-z], and close each bracket", "edits: %q is no glob", e.Glob))
		} else if !slices.ContainsFunc(crds, e.matches) {
			problems = append(problems, finding.New(finding.Position{}, "write a file's name, without a folder; the set has "+fileNames(crds), "edits: %q matches no file", e.Glob))
		}
	}
	return problems.Err()
}

func fileNames(crds []CRD) string {
	const shown = 20
	var names []string
	for _, c := range crds {
		names = append(names, c.File)
	}
	if slices.Sort(names); len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	return strings.Join(names, ", ")
}

// Collect returns all of a set's CRDs, and its warnings. label is the set's.
func (p Plan) Collect(results []Result, label string) (crds []CRD, warnings finding.List) {
	crds, warnings = slices.Clone(p.Unedited), slices.Clone(p.Warnings)
	used := map[Edit]bool{}
	for _, r := range results {
		crds = append(crds, r.CRDs...)
		for _, e := range r.Used {
			used[e] = true
		}
	}
	const code = "edit-unused"
	for _, e := range p.Edits {
		if !used[e] && !e.isLayout() && !tags.Silences(e.comments(), code) {
			warnings = append(warnings, finding.Finding{
				At: finding.Position{File: label}, Code: code, Message: fmt.Sprintf("this edit changes nothing in %s: %s", e.Glob, strings.TrimSpace(e.Expression)),
				Remedy: "if its field was renamed or has moved, correct the path; otherwise delete the edit",
			})
		}
	}
	return crds, warnings
}
