package manifests

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// lacking holds the remedy for a target without files, by its generator's last check.
var lacking = map[string]string{
	"crds":     "a CRD needs +groupName in its package, and a type that embeds TypeMeta and ObjectMeta",
	"rbac":     "list the libraries that have +kubebuilder:rbac markers",
	"webhooks": "list the libraries that have +kubebuilder:webhook markers",
}

// Files returns the files of all a target's jobs, sorted by name. version is controller-gen's, if known.
func Files(plans []job.Plan, results []*runner.Result, version string) (files []stage.File, err error) {
	var problems finding.List
	var inputs []string
	writers := map[string]*job.Plan{}
	for i := range plans {
		inputs = append(inputs, plans[i].Inputs...)
		for _, f := range results[i].Files {
			if other := writers[f.Name]; other != nil {
				problems = append(problems, finding.New(diagnose.NewIndex(&plans[i]).Start(kubetags.GroupName), "write +groupName alike in all of the group's packages",
					"%s and %s were taken for two groups, but both give %s, so each would lack the other's versions", other.Inputs[0], plans[i].Inputs[0], f.Name))
			}
			if writers[f.Name] = &plans[i]; version != "" {
				f.Text = withVersion(f.Text, version)
			}
			files = append(files, f)
		}
	}
	if files == nil {
		return nil, finding.New(diagnose.NewIndex(&plans[0]).Start("+"), lacking[plans[0].Checks[len(plans[0].Checks)-1]], "controller-gen wrote nothing for %s", strings.Join(inputs, ", "))
	}
	slices.SortFunc(files, func(a, b stage.File) int { return cmp.Compare(a.Name, b.Name) })
	return files, problems.Err()
}

// Join returns one stream. Each of controller-gen's documents starts with ---.
func Join(files []stage.File) []byte {
	var stream []byte
	for _, f := range files {
		stream = append(stream, f.Text...)
	}
	return stream
}
