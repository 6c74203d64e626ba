package manifests

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

var lacking = map[string]string{
	"crd":     "a CRD needs +groupName in its package, and a type that embeds TypeMeta and ObjectMeta",
	"rbac":    "list the libraries that have +kubebuilder:rbac markers",
	"webhook": "list the libraries that have +kubebuilder:webhook markers",
}

// Check returns the files of all jobs, sorted by name, or their errors. version is controller-gen's, if known.
func Check(c Config, plans []runner.Plan, results []runner.Result, version string) (files []stage.File, err error) {
	var errs []error
	writers := map[string]*runner.Plan{}
	for i := range plans {
		if text := results[i].Log; results[i].Failed && strings.Contains(text, "unable to parse option") {
			problem, _, _ := strings.Cut(strings.TrimPrefix(text, "Error: "), "\n")
			return nil, finding.New(finding.Position{}, "see controller-gen "+c.Generator+" -www for its options", "options: %s", problem)
		}
		errs = append(errs, diagnose.Failure(&plans[i], &results[i]))
		for _, f := range results[i].Files {
			// Files are named <group>_<plural>.yaml, and controller-gen writes them even for a package without a group.
			if strings.HasPrefix(f.Name, "_") {
				errs = append(errs, finding.New(diagnose.NewIndex(&plans[i]).Start("kubebuilder"), "put +groupName=<group> in its doc.go", "a listed package has kinds, but no group"))
			}
			if other := writers[f.Name]; other != nil {
				errs = append(errs, finding.New(diagnose.NewIndex(&plans[i]).Start(kubetags.GroupName), "write +groupName alike in all of the group's packages",
					"%s and %s were taken for two groups, but both give %s, so each would lack the other's versions", other.Inputs[0], plans[i].Inputs[0], f.Name))
			}
			if writers[f.Name] = &plans[i]; version != "" {
				f.Text = withVersion(f.Text, version)
			}
			files = append(files, f)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if files == nil {
		return nil, finding.New(diagnose.NewIndex(&plans[0]).Start("+"), lacking[c.Generator], "controller-gen %s wrote nothing for %s", c.Generator, strings.Join(c.Packages, ", "))
	}
	slices.SortFunc(files, func(a, b stage.File) int { return cmp.Compare(a.Name, b.Name) })
	return files, nil
}

// Join returns one stream. Each of controller-gen's documents starts with ---.
func Join(files []stage.File) []byte {
	var stream []byte
	for _, f := range files {
		stream = append(stream, f.Text...)
	}
	return stream
}
