package checks

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/clients"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/conversions"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/deepcopies"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/defaults"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/definitions"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/foreign"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/lenders"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/typed"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// A check has any of these steps.
type check struct {
	prepare func(*job.Draft, *lenders.Peers) error
	// finish comes once the packages are staged.
	finish func(*job.Draft, *job.Plan)
	// explain may replace the errors of a run that failed.
	explain func(*job.Plan, *runner.Result) error
	verify  func(*job.Plan, *runner.Result) (warnings finding.List, err error)
}

var named = map[string]check{
	"conversions":    {prepare: lenders.Conversions, verify: verifyConversions},
	"defaults":       {prepare: lenders.Defaults, verify: verifyDefaults},
	"validations":    {prepare: lenders.Validations},
	"deepcopies":     {verify: deepcopies.Verify},
	"controller-gen": {prepare: alone(manifests.Options), finish: manifests.ReportUnknown, explain: manifests.ExplainOptions},
	"crds":           {prepare: alone(manifests.CRDs), explain: foreign.Explain, verify: manifests.VerifyGroups},
	"rbac":           {prepare: alone(manifests.RBAC)},
	"webhooks":       {prepare: alone(manifests.Webhooks)},
	"clients":        {prepare: alone(clients.Clients), explain: clients.ExplainGroups},
	"apply":          {verify: clients.VerifyApply},
	"resources":      {finish: clients.BareKinds},
	"listers":        {prepare: alone(clients.Listers)},
	"definitions":    {prepare: alone(definitions.Prepare), explain: definitions.Explain},
}

// alone adapts a step that needs no peer.
func alone(prepare func(*job.Draft) error) func(*job.Draft, *lenders.Peers) error {
	return func(d *job.Draft, _ *lenders.Peers) error { return prepare(d) }
}

// A Target is a rule's settings for KubeStage.
type Target struct {
	job.Target
	Runs []job.Run
	// Peers and Elsewhere are the attributes of a go_kube_library.
	Peers     []string
	Elsewhere map[string][]string
	// Groups is how many jobs a kube_crds shares its one run among, and 0 for any other rule.
	Groups int
}

// Plans returns a plan for each run, or for each of Groups.
func (t Target) Plans(stubs stage.Source) ([]job.Plan, error) {
	peers, stubs, err := lenders.NewPeers(stubs.Cached(), t.Peers, t.Elsewhere)
	if err != nil {
		return nil, err
	}
	type share struct {
		job.Run
		packages []string
	}
	var shares []share
	for _, r := range t.Runs {
		groups := [][]string{t.Packages}
		if t.Groups > 0 {
			if groups, err = manifests.ByGroup(stubs, t.Packages, t.Groups); err != nil {
				return nil, err
			}
		}
		for _, packages := range groups {
			shares = append(shares, share{r, packages})
		}
	}
	return parallel.Map(shares, func(s share) (job.Plan, error) {
		target := t.Target
		if target.Packages = s.packages; t.Groups > 0 && s.packages == nil {
			return job.Plan{}, nil
		}
		return plan(stubs, target, s.Run, peers)
	})
}

func plan(stubs stage.Source, t job.Target, r job.Run, peers *lenders.Peers) (job.Plan, error) {
	d, err := job.NewDraft(stubs, t, r)
	if err != nil {
		return job.Plan{}, err
	}
	for _, name := range r.Checks {
		c, known := named[name]
		if !known {
			return job.Plan{}, finding.New(finding.Position{}, "use some of "+strings.Join(slices.Sorted(maps.Keys(named)), ", "), "checks: %q is not the name of a check", name)
		}
		if err == nil && c.prepare != nil && !slices.ContainsFunc(d.Inputs, func(input string) bool { return d.Selection.Stub(input) == nil || d.Selection.Stub(input).Files == nil }) {
			err = c.prepare(d, peers)
		}
	}
	// An error in a file explains any other.
	p, problems := d.Finish()
	for _, name := range r.Checks {
		if finish := named[name].finish; finish != nil {
			finish(d, &p)
		}
	}
	return p, cmp.Or(problems, err)
}

// Verify returns what is wrong with the results of a target's jobs.
func Verify(plans []job.Plan, results []*runner.Result) (warnings finding.List, err error) {
	type verdict struct {
		found    finding.List
		problems error
	}
	indexes := make([]int, len(plans))
	for i := range indexes {
		indexes[i] = i
	}
	verdicts, _ := parallel.Map(indexes, func(i int) (v verdict, _ error) {
		if clients.IsOnlyAsked(&plans[i]) {
			v.found = clients.Mismatches(&plans[0], results[0], results[i])
		} else {
			v.found, v.problems = verify(&plans[i], results[i])
		}
		return v, nil
	})
	var failed []string
	for i := range plans {
		// Tools that read the same types have the same errors.
		if slices.ContainsFunc(plans[i].Inputs, func(input string) bool { return slices.Contains(failed, input) }) {
			continue
		}
		found, problems := verdicts[i].found, verdicts[i].problems
		if warnings = append(warnings, found...); problems != nil && (err == nil || !strings.Contains(err.Error(), problems.Error())) {
			failed, err = append(failed, plans[i].Inputs...), errors.Join(err, problems)
		}
	}
	return warnings, err
}

func verify(plan *job.Plan, result *runner.Result) (warnings finding.List, err error) {
	warnings = diagnose.Warnings(plan, result)
	for _, name := range plan.Checks {
		if explain := named[name].explain; explain != nil && result.Failed {
			err = cmp.Or(err, explain(plan, result))
		}
	}
	if err = cmp.Or(err, diagnose.Failure(plan, result)); err != nil {
		return warnings, err
	}
	for _, name := range plan.Checks {
		if verify := named[name].verify; verify != nil {
			found, problems := verify(plan, result)
			warnings, err = append(warnings, found...), errors.Join(err, problems)
		}
	}
	return warnings, err
}

func verifyConversions(plan *job.Plan, result *runner.Result) (finding.List, error) {
	output, err := typed.Load(plan, plan.GoFile(result, plan.File, plan.Inputs[0]))
	if err != nil {
		return nil, err
	}
	return nil, append(output.Guarded(plan.Guards), conversions.Check(plan, output)...).Err()
}

func verifyDefaults(plan *job.Plan, result *runner.Result) (finding.List, error) {
	output, err := typed.Load(plan, plan.GoFile(result, plan.File, plan.Inputs[0]))
	if err != nil {
		return nil, err
	}
	return defaults.Check(plan, output), output.Guarded(plan.Guards).Err()
}
