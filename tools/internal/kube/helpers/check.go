package helpers

import (
	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/conversions"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/defaults"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Check returns the generator's file with the warnings about it, or the errors of its run.
func (g Generator) Check(plan *runner.Plan, result *runner.Result) (text string, warnings finding.List, err error) {
	if err := diagnose.Failure(plan, result); err != nil {
		return "", nil, err
	}
	if text = plan.Job.GoFile(result, g.File, plan.Inputs[0]); g.functions == nil {
		return text, nil, nil
	}
	output, err := typed.Load(plan, text)
	if err != nil {
		return "", nil, err
	}
	problems := output.Guarded(plan.Guards)
	if g.functions == handwritten.Conversions {
		return text, nil, append(problems, conversions.Check(plan, output)...).Err()
	}
	return text, defaults.Check(plan, output), problems.Err()
}
