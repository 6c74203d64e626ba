package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/bazel"
)

const query = `let all = %s in kind("^_?(openapi_spec|go_swagger_spec) rule$", $all) + attr(generator, "^crd$", kind("^kube_manifests rule$", $all))`

// What Bazel says of a pattern that matches nothing, as opposed to one whose package is broken.
var absent = regexp.MustCompile(`no such (target '//|package '[^@])|no targets found beneath`)

// schemas builds the documents and CRDs that match some patterns, and returns their files by label. It counts
// in misses each pattern that names nothing.
func schemas(ctx context.Context, client bazel.Client, patterns []string, misses map[string]int) (map[string][]string, error) {
	var labels []string
	if len(patterns) == 0 {
		patterns = []string{"//..."}
	}
	for _, pattern := range patterns {
		var stderr bytes.Buffer
		quiet := client
		quiet.Stderr = &stderr
		found, err := quiet.Lines(ctx, "query", fmt.Sprintf(query, bazel.Set([]string{pattern})))
		if err != nil && (!absent.Match(stderr.Bytes()) || strings.Contains(stderr.String(), "error loading package")) {
			fmt.Fprint(os.Stderr, &stderr)
			return nil, err
		}
		if labels = append(labels, found...); err != nil {
			misses[pattern]++
		}
	}
	outputs, err := client.Outputs(ctx, labels)
	files := map[string][]string{}
	for _, out := range outputs {
		files[out.Label] = append(files[out.Label], out.Path)
	}
	return files, err
}

// compareTargets compares each target with itself, and those that are gone with those that are new, so
// that a renamed one is no change.
func compareTargets(before, after map[string][]string) (all compare.Report, err error) {
	if len(before)+len(after) == 0 {
		return nil, errors.New("there is no openapi_spec, go_swagger_spec or kube_crds to compare, then or now\n  add one, or check the patterns")
	}
	pairs := make([][2][]string, 1)
	for _, label := range slices.Sorted(maps.Keys(before)) {
		if after[label] != nil {
			pairs = append(pairs, [2][]string{before[label], after[label]})
			continue
		}
		fmt.Fprintln(os.Stderr, label, "is gone")
		pairs[0][0] = append(pairs[0][0], before[label]...)
	}
	for _, label := range slices.Sorted(maps.Keys(after)) {
		if before[label] == nil {
			fmt.Fprintln(os.Stderr, label, "is new")
			pairs[0][1] = append(pairs[0][1], after[label]...)
		}
	}
	for _, pair := range pairs {
		report, err := compare.Files(pair[0], pair[1])
		if err != nil {
			return nil, err
		}
		all = compare.Join(all, report)
	}
	return all, nil
}
