// Command write_all runs every _write target of the workspace, or of the given target patterns.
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

func run(patterns []string) error {
	ctx, caller := context.Background(), bazel.Caller()
	targets, err := caller.Lines(ctx, "query", `kind("^openapi_write rule$", `+bazel.Set(patterns)+")")
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		return errors.New("no target writes back\n  add # gazelle:openapi_write_back true and run Gazelle")
	}
	// One build for all is parallel, and leaves the tree as it was if anything fails to generate.
	if err := caller.Command(ctx, append([]string{"build", "--show_result=0"}, targets...)...).Run(); err != nil {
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
