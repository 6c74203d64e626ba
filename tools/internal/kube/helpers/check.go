package helpers

import (
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
)

// Check returns the generator's file, or the errors of its run.
func (g Generator) Check(plan *runner.Plan, result *runner.Result) (string, error) {
	if err := diagnose.Failure(plan, result); err != nil {
		return "", err
	}
	text := plan.Job.GoFile(result, g.File, plan.Inputs[0])
	if g.Tool == "conversion-gen" {
		return text, missingConversions(plan, text).Err()
	}
	return text, nil
}
