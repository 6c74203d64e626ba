package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/compare"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
)

type compatibilitySettings struct {
	// Current and Baseline hold runfiles paths.
	Current, Baseline []string
	// Accepted is the list's path in the workspace, if it has one. A test has it below the runfile openapi_accepted.
	Accepted, Fix string
	// Alpha is as api-diff's --alpha.
	Alpha string
}

func (s compatibilitySettings) report() (compare.Report, error) {
	for _, paths := range [][]string{s.Baseline, s.Current} {
		for i := range paths {
			var err error
			if paths[i], err = runfiles.Rlocation(paths[i]); err != nil {
				return nil, err
			}
		}
	}
	report, err := compare.Files(s.Baseline, s.Current)
	return report.Judged(compare.Options{Alpha: s.Alpha}), err
}

func test(s compatibilitySettings, _ action.Paths) error {
	report, err := s.report()
	if err != nil {
		return err
	}
	path, _ := runfiles.Rlocation("openapi_accepted/" + s.Accepted) // a missing list has no path
	if s.Accepted == "" {
		path = ""
	}
	accepted, err := compare.ReadAccepted(path)
	if err != nil {
		return err
	}
	unlisted, stale := accepted.Compare(report)
	fmt.Print(compare.Join(unlisted, report[len(report.At(compare.Breaking)):]).Render(compare.Options{}))
	for _, line := range stale {
		fmt.Printf("%s:%d: this is accepted, but is no break now: %s\n", s.Accepted, line, accepted[line-1])
	}
	switch {
	case unlisted == nil && stale == nil:
		return nil
	case s.Accepted == "":
		return fmt.Errorf("\nIf that is intended, add accepted = \"breaks.list\" to the test. To write that list, run:\n%s", s.Fix)
	}
	return fmt.Errorf("\nTo accept exactly today's breaks, run:\n%s", s.Fix)
}

func accept(s compatibilitySettings, _ action.Paths) error {
	root := os.Getenv("BUILD_WORKSPACE_DIRECTORY")
	if root == "" {
		return errors.New("start this target with bazel run")
	}
	report, err := s.report()
	if err != nil {
		return err
	}
	path := filepath.Join(root, s.Accepted)
	err = atomicfile.Update(path, func() ([]byte, error) {
		accepted, err := compare.ReadAccepted(path)
		return accepted.Rewrite(report), err
	})
	if err == nil {
		fmt.Println("wrote", s.Accepted)
	}
	return err
}
