// Command write_all runs every _write target of the workspace, or of the given target patterns. Flags go to Bazel.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/bazel"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "write_all:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	flags, patterns := bazel.SplitFlags(args, nil)
	ctx, caller := context.Background(), bazel.Caller(flags)
	targets, err := caller.Query(ctx, `kind("^openapi_write rule$", `+bazel.Named(patterns)+")")
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		return errors.New("no target writes back\n  add # gazelle:openapi_write_back true and run Gazelle")
	}
	if targets, err = caller.Compatible(ctx, targets); err != nil || len(targets) == 0 {
		return err
	}
	// One build for all is parallel, and leaves the tree as it was if anything fails to generate.
	if err := caller.Command(ctx, "build", append([]string{"--show_result=0"}, targets...)...).Run(); err != nil {
		return err
	}
	var errs []error
	writers := map[string]string{}
	for _, target := range targets {
		lines, err := caller.Lines(ctx, "run", "--show_result=0", target)
		for _, line := range lines {
			fmt.Println(line)
			if file, wrote := strings.CutPrefix(line, "wrote "); wrote {
				if other := writers[file]; other != "" {
					errs = append(errs, fmt.Errorf("%s: both %s and %s write it, and their outputs differ\n  take it out of one target's write_back, and run this again", file, other, target))
				}
				writers[file] = target
			}
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", target, err))
		}
	}
	return errors.Join(errs...)
}
