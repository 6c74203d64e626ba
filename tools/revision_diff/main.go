// Command revision_diff is //:api_diff. It builds the workspace's documents and CRDs at a git revision and
// now, and compares them as api-diff does.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/bazel"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/revision"
)

func main() {
	var options compare.Options
	options.Flags(pflag.CommandLine)
	base := pflag.String("base", "", "the git revision to compare with, such as main")
	pflag.Usage = func() {
		fmt.Fprint(os.Stderr, "usage: bazel run @rules_go_openapi//:api_diff -- --base <revision> [flags] [target patterns]\n\nOther flags, such as --config=ci, go to Bazel.\n\n", pflag.CommandLine.FlagUsages())
	}
	flags, own := bazel.SplitFlags(os.Args[1:], func(name string) bool { return name == "help" || pflag.Lookup(name) != nil })
	if err := pflag.CommandLine.Parse(own); err != nil || *base == "" || os.Getenv("BUILD_WORKSPACE_DIRECTORY") == "" {
		pflag.Usage()
		os.Exit(2)
	}
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM) // until the program ends
	var report compare.Report
	err := options.Check()
	if err == nil {
		report, err = run(ctx, bazel.Caller(flags), *base, slices.Compact(slices.Sorted(slices.Values(pflag.Args()))))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, cmp.Or(context.Cause(ctx), err))
		os.Exit(2)
	}
	report = report.Judged(options)
	fmt.Print(report.Render(options))
	os.Exit(report.ExitCode())
}

func run(ctx context.Context, caller bazel.Client, base string, patterns []string) (report compare.Report, err error) {
	if i := slices.IndexFunc(patterns, func(pattern string) bool { return strings.HasPrefix(pattern, "-") }); i >= 0 {
		return nil, fmt.Errorf("%s leaves targets out, which isn't supported\n  name the targets to compare, or tag the others manual", patterns[i])
	}
	outputBase, err := caller.Lines(ctx, "info", "output_base")
	if err != nil {
		return nil, err
	}
	// Below the output base, the next run reuses the revision's build, and `bazel clean --expunge` removes it.
	// Update serves as a lock, so that two runs don't overwrite each other's checkout.
	home := filepath.Join(outputBase[0], "api_diff")
	err = atomicfile.Update(filepath.Join(home, "revision"), func() ([]byte, error) {
		old, err := checkOut(ctx, caller, base, home)
		if err != nil {
			return nil, err
		}
		defer func() {
			_, _ = bazel.Client{Dir: old.Dir, Startup: old.Startup}.Lines(context.Background(), "shutdown")
		}() // an idle server ends by itself too
		report, err = compareSides(ctx, &side{client: old}, &side{client: caller}, base, patterns)
		return []byte(base), err
	})
	return report, err
}

// compareSides builds what the patterns name on both sides, or else everything.
func compareSides(ctx context.Context, before, after *side, base string, patterns []string) (compare.Report, error) {
	isWhole := len(patterns) == 0
	if isWhole {
		patterns = []string{"//..."}
	}
	missing, err := after.add(ctx, allQuery, patterns)
	if err != nil {
		return nil, err
	}
	missed, err := before.add(ctx, allQuery, patterns)
	needsExtras := !isWhole && (after.hasOtherSets(before) || before.hasOtherSets(after))
	if err == nil && needsExtras {
		err = before.addExtras(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%s doesn't build: %w\n  Bazel's errors are above, and that revision's files are in %s\n"+
			"  choose another revision, or name only the targets that build there", base, err, before.client.Dir)
	}
	if needsExtras {
		if err := after.addExtras(ctx); err != nil {
			return nil, err
		}
	}
	for _, pattern := range missing {
		if slices.Contains(missed, pattern) {
			return nil, fmt.Errorf("%s names no target, at %s or now\n  correct the pattern, or leave it out", pattern, base)
		}
	}
	notes := append(before.leaveOut(after.skipped), after.leaveOut(before.skipped)...)
	if len(before.targets)+len(after.targets)+len(notes) == 0 {
		return nil, errors.New("there is no openapi_spec, go_swagger_spec, kube_crds or kube_crd_set to compare, then or now\n  add one, or check the patterns")
	}
	sayWhichDiffer(before.targets, after.targets)
	report, err := compare.Targets(before.targets, after.targets)
	return compare.Join(report, notes), err
}

// checkOut returns a Client for the caller's folder at a revision.
func checkOut(ctx context.Context, caller bazel.Client, base, home string) (bazel.Client, error) {
	workspace := os.Getenv("BUILD_WORKSPACE_DIRECTORY")
	checkout, err := revision.Export(ctx, workspace, base, filepath.Join(home, "files"))
	if err != nil {
		return caller, err
	} else if checkout.MergeBase != "" {
		fmt.Fprintf(os.Stderr, "%s has moved on, so this compares with the merge base, %.12s\n", base, checkout.MergeBase)
	}
	copied := checkout.Workspace
	if _, err := os.Stat(filepath.Join(copied, "MODULE.bazel")); err != nil {
		return caller, fmt.Errorf("%s has no MODULE.bazel here\n  choose a later revision, or compare its checked-in files with tools/api-diff", base)
	}
	// A file such as user.bazelrc is ignored by git, and often names the caches.
	settings, _ := fs.Glob(os.DirFS(workspace), "*bazelrc*") // the pattern is well formed
	for _, name := range settings {
		if err := os.Symlink(filepath.Join(workspace, name), filepath.Join(copied, name)); err != nil && !errors.Is(err, fs.ErrExist) {
			return caller, err
		}
	}
	folder, err := filepath.Rel(workspace, caller.Dir)
	old := bazel.Client{Dir: filepath.Join(copied, folder), Startup: []string{"--output_base=" + filepath.Join(home, "out")}, Flags: caller.Flags, Stderr: os.Stderr}
	return old, errors.Join(err, os.MkdirAll(old.Dir, 0o755))
}
