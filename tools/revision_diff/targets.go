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

const query = `let all = %s in kind("^_?(openapi_spec|go_swagger_spec|kube_crd_set) rule$", $all) + attr(generator, "^crd$", kind("^kube_manifests rule$", $all))`

// describe gives a line for each feeder of a set, and one if the set is written back.
const describe = `[line for key, info in (providers(target) or {}).items() if key.endswith("%CRDsInfo") for line in ` +
	`["//%s:%s" % (f.package, f.name) for f in info.feeders.to_list() if not f.workspace_name] + (["` + writtenBack + `"] if info.is_written_back else [])]`

const writtenBack = "written back"

// What Bazel says of a pattern that matches nothing, as opposed to one whose package is broken.
var absent = regexp.MustCompile(`no such (target '//|package '[^@])|no targets found beneath`)

// A side is one revision, with the targets that are built there.
type side struct {
	client  bazel.Client
	targets []compare.Target
}

// add builds the documents and CRDs that match some patterns. It returns the patterns that name nothing.
func (s *side) add(ctx context.Context, patterns []string) (misses []string, err error) {
	kinds := map[string]string{}
	var labels, sets []string
	for _, pattern := range patterns {
		var stderr bytes.Buffer
		quiet := s.client
		quiet.Stderr = &stderr
		found, err := quiet.Lines(ctx, "query", "--output=label_kind", fmt.Sprintf(query, bazel.Set([]string{pattern})))
		if err != nil && (!absent.Match(stderr.Bytes()) || strings.Contains(stderr.String(), "error loading package")) {
			fmt.Fprint(os.Stderr, &stderr)
			return nil, err
		} else if err != nil {
			misses = append(misses, pattern)
		}
		for _, line := range found {
			kind, label, _ := strings.Cut(line, " rule ")
			if kinds[label], labels = kind, append(labels, label); kind == "kube_crd_set" {
				sets = append(sets, label)
			}
		}
	}
	outputs, err := s.client.Outputs(ctx, labels)
	if err != nil {
		return nil, err
	}
	described, err := s.client.Describe(ctx, sets, describe)
	for _, out := range outputs {
		t := compare.Target{Label: out.Label, Files: []string{out.Path}, HoldsCRDs: strings.HasPrefix(kinds[out.Label], "kube_")}
		t.IsWrittenBack = slices.Contains(described[t.Label], writtenBack)
		t.Feeders = slices.DeleteFunc(described[t.Label], func(line string) bool { return line == writtenBack })
		s.targets = append(s.targets, t)
	}
	slices.SortFunc(s.targets, func(a, b compare.Target) int { return strings.Compare(a.Label, b.Label) })
	return misses, err
}

// lacking returns the feeders of the other side's sets that this side doesn't account for. Without them, a new set
// would be compared with nothing where the patterns name only that set.
func (s *side) lacking(other *side) (labels []string) {
	for _, set := range other.targets {
		for _, label := range set.Feeders {
			if !slices.ContainsFunc(s.targets, func(t compare.Target) bool { return t.Label == label || slices.Contains(t.Feeders, label) }) {
				labels = append(labels, label)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(labels)))
}

// sayWhichDiffer names the targets that only one side ships.
func sayWhichDiffer(before, after []compare.Target) {
	shippedBefore, shippedAfter := compare.Shipped(before), compare.Shipped(after)
	for _, t := range shippedBefore {
		if !t.In(after) {
			fmt.Fprintln(os.Stderr, t.Label, "is gone")
		} else if !t.In(shippedAfter) {
			fmt.Fprintln(os.Stderr, t.Label, "now feeds a set, which is compared in its place")
		}
	}
	for _, t := range shippedAfter {
		if !t.In(before) {
			fmt.Fprintln(os.Stderr, t.Label, "is new")
		}
	}
}
