package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// jobs holds a target's plans, and the result of each.
type jobs struct {
	plans    []job.Plan
	results  []*runner.Result
	warnings finding.List
}

type checkSettings[Outputs any] struct {
	warnings.Levels
	Outputs Outputs
}

// checking returns a KubeCheck step. If the results of the jobs pass, write makes the target's outputs of them.
func checking[Outputs any](write func(Outputs, *jobs, action.Paths) error) action.Step {
	return action.With(func(s checkSettings[Outputs], paths action.Paths) error {
		j, err := readJobs(paths)
		if err != nil {
			return err
		}
		if j.warnings, err = checks.Verify(j.plans, j.results); err == nil {
			err = write(s.Outputs, j, paths)
		}
		shown, refused := s.Sort(j.warnings)
		if refused != nil {
			// These often explain another error.
			err = errors.Join(s.Refusal(refused), err)
		}
		if err = errors.Join(err, s.Validate()); err == nil && shown != nil {
			fmt.Fprintln(os.Stderr, shown)
		}
		return err
	})
}

// readPlan returns the plan with an index among the paths, with its job.
func readPlan(paths action.Paths, index int) (*job.Plan, error) {
	plan, err := codec.Read[job.Plan](paths["plan"][index])
	if err != nil {
		return nil, err
	}
	staged, err := codec.Read[runner.Job](paths["job"][index])
	if err != nil {
		return nil, err
	}
	plan.Job = *staged
	return plan, nil
}

// readJobs runs each job again that failed in KubeGen, which keeps nothing of a failure.
func readJobs(paths action.Paths) (*jobs, error) {
	j := &jobs{}
	for i := range paths["plan"] {
		plan, err := readPlan(paths, i)
		if err != nil {
			return nil, err
		}
		result, err := codec.Read[runner.Result](paths["result"][i])
		if err == nil && result.Failed {
			result, err = run(&plan.Job, i, paths, paths.One("any_output"))
		}
		if err != nil {
			return nil, err
		}
		j.plans, j.results = append(j.plans, *plan), append(j.results, result)
	}
	return j, nil
}
