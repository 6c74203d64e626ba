package bazel

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

func set(patterns []string) string { return `set("` + strings.Join(patterns, `" "`) + `")` }

var wildcard = regexp.MustCompile(`(^|/)\.\.\.$|:(all|\*|all-targets)$`)

// Named returns a query for what `bazel build` takes target patterns to mean, or else //... to. A wildcard leaves out manual targets.
func Named(patterns []string) string {
	if len(patterns) == 0 {
		patterns = []string{"//..."}
	}
	var parts []string
	for _, pattern := range patterns {
		if all := set([]string{pattern}); wildcard.MatchString(pattern) {
			parts = append(parts, fmt.Sprintf(`(%s - attr(tags, "[\[ ]manual[,\]]", %[1]s))`, all))
		} else {
			parts = append(parts, all)
		}
	}
	return "(" + strings.Join(parts, " + ") + ")"
}

// All returns a query for all that a pattern matches.
func All(pattern string) string { return set([]string{pattern}) }

// badFlags is Bazel's exit status for a command line that it doesn't take.
const badFlags = 2

// Query runs one. That command refuses a build's own flags, and a --config that only builds have, so then it runs without the user's.
func (c Client) Query(ctx context.Context, args ...string) ([]string, error) {
	if len(c.Flags) == 0 {
		return c.Lines(ctx, "query", args...)
	}
	var stderr bytes.Buffer
	quiet := c
	quiet.Stderr = &stderr
	lines, err := quiet.Lines(ctx, "query", args...)
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.ExitCode() == badFlags {
		c.Flags = nil
		return c.Lines(ctx, "query", args...)
	}
	_, _ = stderr.WriteTo(c.Stderr) // there is nowhere else to say it
	return lines, err
}

// Compatible returns the targets that aren't only for another platform.
func (c Client) Compatible(ctx context.Context, labels []string) ([]string, error) {
	skipped, err := c.Describe(ctx, labels, `[key for key in (providers(target) or {}) if key.endswith("IncompatiblePlatformProvider")]`)
	return slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return skipped[label] != nil }), err
}

// CutFlag takes a flag for Bazel off the start of some arguments, if there is one. Only --config and -c may have their value apart.
func CutFlag(args []string) (flag, rest []string) {
	switch {
	case len(args) == 0 || !strings.HasPrefix(args[0], "--") && args[0] != "-c":
		return nil, args
	case len(args) > 1 && (args[0] == "--config" || args[0] == "-c"):
		return args[:2], args[2:]
	}
	return args[:1], args[1:]
}

// SplitFlags parts the flags for Bazel from the other arguments. isOwn knows the names of the program's own flags, and may be nil.
func SplitFlags(args []string, isOwn func(name string) bool) (flags, others []string) {
	for len(args) > 0 {
		flag, rest := CutFlag(args)
		if name, _, _ := strings.Cut(strings.TrimPrefix(args[0], "--"), "="); flag == nil || name == "" || isOwn != nil && isOwn(name) {
			others, args = append(others, args[0]), args[1:]
		} else {
			flags, args = append(flags, flag...), rest
		}
	}
	return flags, others
}
