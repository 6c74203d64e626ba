package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/bazel"
)

// The queries for the targets to compare. Each has a %s for a set of targets. An alias stands for its target.
const (
	crdsQuery = `let named = %s in let all = $named + labels(actual, kind("^alias rule$", $named)) in kind("^kube_crd_set rule$", $all) + attr(generator, "^crd$", kind("^kube_manifests rule$", $all))`
	allQuery  = crdsQuery + ` + kind("^_?(openapi_spec|go_swagger_spec) rule$", $all)`
)

// describe gives a line for each feeder of a set, and one if the target is written back.
const describe = `[line for key, info in (providers(target) or {}).items() if key.endswith("%CRDsInfo") for line in ` +
	`["//%s:%s" % (f.package, f.name) for f in info.feeders.to_list() if not f.workspace_name] + (["` + writtenBack + `"] if info.is_written_back else [])]`

const writtenBack = "written back"

// What Bazel says of a pattern that matches nothing, as opposed to one whose package is broken.
var absent = regexp.MustCompile(`no such (target '//|package '[^@])|no targets found beneath`)

// A side is one revision, with the targets that are built there.
type side struct {
	client  bazel.Client
	targets []compare.Target
	// skipped holds the labels that the patterns match, but that are manual or for another platform.
	skipped []string
}

// leaveOut drops the targets that the other side skips, which would otherwise count as new or gone.
func (s *side) leaveOut(labels []string) (notes compare.Report) {
	s.targets = slices.DeleteFunc(s.targets, func(t compare.Target) bool {
		if slices.Contains(labels, t.Label) {
			notes = append(notes, compare.Skipped(t.Label)...)
		}
		return slices.Contains(labels, t.Label)
	})
	return notes
}

// add builds the documents and CRDs that match some patterns. It returns the patterns that name nothing.
func (s *side) add(ctx context.Context, query string, patterns []string) (misses []string, err error) {
	kinds := map[string]string{}
	var labels, withCRDs, matched []string
	for _, pattern := range patterns {
		var stderr bytes.Buffer
		quiet := s.client
		quiet.Stderr = &stderr
		found, err := quiet.Query(ctx, "--output=label_kind", fmt.Sprintf(query, bazel.Named([]string{pattern})))
		if err == nil {
			var all []string
			all, err = quiet.Query(ctx, fmt.Sprintf(query, bazel.All(pattern)))
			matched = append(matched, all...)
		}
		if err != nil && (!absent.Match(stderr.Bytes()) || strings.Contains(stderr.String(), "error loading package")) {
			fmt.Fprint(os.Stderr, &stderr)
			return nil, err
		} else if err != nil {
			misses = append(misses, pattern)
		}
		for _, line := range found {
			kind, label, _ := strings.Cut(line, " rule ")
			if kinds[label], labels = kind, append(labels, label); strings.HasPrefix(kind, "kube_") {
				withCRDs = append(withCRDs, label)
			}
		}
	}
	outputs, err := s.client.Outputs(ctx, labels)
	if err != nil {
		return nil, err
	}
	described, err := s.client.Describe(ctx, withCRDs, describe)
	for _, out := range outputs {
		t := compare.Target{Label: out.Label, Files: []string{out.Path}, HoldsCRDs: strings.HasPrefix(kinds[out.Label], "kube_")}
		t.IsWrittenBack = slices.Contains(described[t.Label], writtenBack)
		t.Feeders = slices.DeleteFunc(described[t.Label], func(line string) bool { return line == writtenBack })
		slices.Sort(t.Feeders)
		s.targets = append(s.targets, t)
	}
	s.skipped = slices.DeleteFunc(matched, func(label string) bool {
		return slices.ContainsFunc(outputs, func(out bazel.Output) bool { return out.Label == label })
	})
	return misses, err
}

// hasOtherSets reports whether a set is new, or has other feeders than on another side.
func (s *side) hasOtherSets(other *side) bool {
	return slices.ContainsFunc(s.targets, func(set compare.Target) bool {
		return len(set.Feeders) > 0 && !slices.ContainsFunc(other.targets, func(t compare.Target) bool { return t.Label == set.Label && slices.Equal(t.Feeders, set.Feeders) })
	})
}

// addExtras builds all other CRDs, among which is what a set has taken the place of.
func (s *side) addExtras(ctx context.Context) error {
	all := &side{client: s.client}
	_, err := all.add(ctx, crdsQuery, []string{"//..."})
	for _, t := range all.targets {
		if t.IsExtra = true; !t.In(s.targets) {
			s.targets = append(s.targets, t)
		}
	}
	return err
}

// sayWhichDiffer names the targets that only one side ships.
func sayWhichDiffer(before, after []compare.Target) {
	shippedBefore, shippedAfter := compare.Shipped(before), compare.Shipped(after)
	for _, t := range shippedBefore {
		if t.IsExtra {
			continue
		} else if !t.In(after) {
			fmt.Fprintln(os.Stderr, t.Label, "is gone")
		} else if !t.In(shippedAfter) {
			fmt.Fprintln(os.Stderr, t.Label, "now feeds a set, which is compared in its place")
		}
	}
	for _, t := range shippedAfter {
		if !t.IsExtra && !t.In(before) {
			fmt.Fprintln(os.Stderr, t.Label, "is new")
		}
	}
}
