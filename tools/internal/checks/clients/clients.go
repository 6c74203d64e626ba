// Package clients checks that an API package has what its generated clients need.
package clients

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// declarations holds a declaration to suggest for each name that generated code uses from an API package.
var declarations = map[string]string{
	"SchemeGroupVersion": `var SchemeGroupVersion = schema.GroupVersion{Group: "<group>", Version: "<version>"} // or = GroupVersion, with kubebuilder`,
	"AddToScheme":        "var AddToScheme = SchemeBuilder.AddToScheme",
	"Resource":           "func Resource(resource string) schema.GroupResource { return SchemeGroupVersion.WithResource(resource).GroupResource() }",
}

// Clients prepares a run of client-gen. It refuses a package for which that would write nothing.
func Clients(d *job.Draft) error {
	var problems finding.List
	for _, api := range d.Inputs {
		if p := d.Selection.Stub(api); !kubetags.Markers(p.Markers()).Contains("+genclient") {
			problems = append(problems, finding.New(finding.Position{File: p.Files[0].Path, Line: 1},
				"put +genclient above each type that should have a client, or take the package out of apis", "%s has no +genclient type", api))
		}
	}
	want(d, "SchemeGroupVersion", "AddToScheme")
	return problems.Err()
}

// Listers prepares a run of lister-gen.
func Listers(d *job.Draft) error {
	want(d, "Resource")
	return nil
}

func want(d *job.Draft, names ...string) {
	for _, api := range d.Inputs {
		for _, name := range names {
			if !slices.Contains(d.Selection.Stub(api).Values, name) {
				d.Wanted = append(d.Wanted, stage.Name{Package: api, Name: name})
			}
		}
	}
}

// CheckRegistration reports the names that clients need and an API package lacks, even in its generated files. generated holds
// the paths of those files, by import path. They count because register-gen writes all three names.
func CheckRegistration(plans []job.Plan, generated map[string][]string) error {
	wanted := map[string][]string{}
	for _, plan := range plans {
		for _, name := range plan.Wanted {
			wanted[name.Package] = append(wanted[name.Package], name.Name)
		}
	}
	var problems finding.List
	for api, names := range wanted {
		others, err := stub.Make(generated[api], source.Options{})
		if err != nil {
			return err
		}
		if names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(others.Values, name) }); len(names) == 0 {
			continue
		}
		remedy := "add these lines, or have register-gen write them with # gazelle:kube_generate all register"
		for _, name := range names {
			remedy += "\n    " + strings.Replace(declarations[name], "<version>", path.Base(api), 1)
		}
		problems = append(problems, finding.New(diagnose.NewIndex(&plans[0]).FirstLine(api), remedy, "%s lacks %s, which its generated client uses", api, strings.Join(names, " and ")))
	}
	return problems.Err()
}
