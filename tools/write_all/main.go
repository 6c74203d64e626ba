// Command write_all runs every _write target of the workspace, or of the given target patterns.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "write_all:", err)
		os.Exit(1)
	}
}

func run(patterns []string) error {
	if len(patterns) == 0 {
		patterns = []string{"//..."}
	}
	for i, pattern := range patterns {
		patterns[i] = `"` + pattern + `"`
	}
	labels, err := bazel("query", `kind("^openapi_write rule$", set(`+strings.Join(patterns, " ")+"))").Output()
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("%w\n  set BAZEL to the program that you run Bazel with", err)
	}
	if err != nil {
		return err
	}
	targets := strings.Fields(string(labels))
	if len(targets) == 0 {
		return errors.New("no target writes back\n  add # gazelle:openapi_write_back true and run Gazelle")
	}
	// One build for all is parallel, and leaves the tree as it was if anything fails to generate.
	if err := bazel(append([]string{"build", "--show_result=0"}, targets...)...).Run(); err != nil {
		return err
	}
	var errs []error
	for _, target := range targets {
		cmd := bazel("run", "--ui_event_filters=-info", "--noshow_progress", "--show_result=0", target)
		cmd.Stdout = os.Stdout
		if err := cmd.Run(); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", target, err))
		}
	}
	return errors.Join(errs...)
}

func bazel(args ...string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(os.Getenv("BAZEL"), os.Getenv("BAZEL_REAL"), "bazel"), args...)
	cmd.Dir, cmd.Stderr = os.Getenv("BUILD_WORKING_DIRECTORY"), os.Stderr
	return cmd
}
