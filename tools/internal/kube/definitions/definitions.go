// Package definitions plans and checks a run of the user's own openapi-gen, which is the upstream engine of
// go_openapi_library. It must import neither gengo nor kube-openapi, since it serves any version of them.
package definitions

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// The files that the tool writes. Go ignores files that start with _, so no staged source has one of these names.
const (
	definitionsFile = "_definitions.go"
	modelNamesFile  = "_model_names.go"
	reportFile      = "_report"
)

const modelNamesFlag = "--output-model-name-file"

// Config describes a go_openapi_library.
type Config struct {
	ImportPath, GOARCH string
	// Inputs holds the packages whose tagged types get definitions.
	Inputs []string
	// ModelNames is true if ImportPath is an input, and gets model names if it asks for them.
	ModelNames bool
	// Header is nil if there is none.
	Header []byte
}

// Plan returns the job.
func Plan(stubs stage.Source, c Config) (runner.Plan, error) {
	s := stage.New(stubs)
	inputs := slices.Compact(slices.Sorted(slices.Values(c.Inputs)))
	if inputs == nil {
		return runner.Plan{}, finding.New(finding.Position{}, "give it srcs or packages", "%s has no package to read", c.ImportPath)
	}
	for _, input := range inputs {
		s.Input(input)
	}
	// openapi-gen writes model names into the input's own folder, and a job has one output folder, so all files go there.
	out := path.Join(runner.Sources, c.ImportPath)
	job := runner.Job{Tool: "openapi-gen", GOARCH: c.GOARCH, Output: out, Args: []string{
		"--output-dir=" + out, "--output-pkg=" + c.ImportPath, "--output-file=" + definitionsFile, "--report-filename=" + path.Join(out, reportFile),
	}}
	// An older openapi-gen calls ptr.To, and leaves it to goimports to find the package.
	job.Files = []stage.File{{Name: path.Join(runner.Sources, "k8s.io/utils/ptr/for_goimports.go"), Text: "package ptr\n\nfunc To()\n"}}
	if c.Header != nil {
		job.Args, job.Files = append(job.Args, "--go-header-file="+runner.Header), append(job.Files, stage.File{Name: runner.Header, Text: string(c.Header)})
	}
	// Before Kubernetes 1.35 there is no such flag.
	if own := s.Stub(c.ImportPath); c.ModelNames && own != nil && tags.Has(marker.Block{Markers: own.Markers()}.Texts(), tags.ModelPackage) {
		job.Args = append(job.Args, modelNamesFlag+"="+modelNamesFile)
	}
	job.Args = append(job.Args, inputs...)
	return runner.NewPlan(s, job, inputs...)
}

// Output is what a go_openapi_library gives.
type Output struct {
	Definitions, ModelNames, Report string
	Found                           violations.Found
}

// Check returns the files for the package with this import path, or the errors of the run.
func Check(plan *runner.Plan, result *runner.Result, importPath string) (out Output, err error) {
	if strings.Contains(result.Log, "unknown flag: "+modelNamesFlag) {
		return out, finding.New(diagnose.NewIndex(plan).Marker(importPath, tags.ModelPackage), "remove the tag, or use the kube-openapi of Kubernetes 1.35 or later",
			"your openapi-gen is too old for +%s", tags.ModelPackage)
	}
	if err := diagnose.Failure(plan, result); err != nil {
		return out, err
	}
	out.Definitions, out.ModelNames = plan.Job.GoFile(result, definitionsFile, importPath), plan.Job.GoFile(result, modelNamesFile, importPath)
	out.Report, _ = result.File(reportFile)
	out.Found, err = firstParty(plan, out.Report)
	return out, err
}

// firstParty keeps the first-party entries of a report, and places them in the source.
func firstParty(plan *runner.Plan, report string) (found violations.Found, err error) {
	list, err := violations.Parse("report", []byte(report))
	if err != nil {
		return found, err
	}
	ours := map[string]bool{}
	for _, origin := range plan.Origins.Files {
		ours[origin.Package] = origin.FirstParty
	}
	found.Scope = slices.DeleteFunc(slices.Clone(plan.Inputs), func(input string) bool { return !ours[input] })
	x := diagnose.NewIndex(plan)
	for _, entry := range list.Entries {
		t := x.Type(entry.Package, entry.Type)
		if t == nil || !ours[entry.Package] {
			continue
		}
		// An input's alias can bring in a type of another package.
		if !slices.Contains(plan.Inputs, entry.Package) {
			found.Scope = append(found.Scope, entry.Package+","+entry.Type)
		}
		entry.At = t.Position
		if i := slices.IndexFunc(t.Fields, func(f diagnose.Field) bool { return f.Text == entry.Field }); i >= 0 {
			entry.At = t.Fields[i].Position
		}
		found.Entries = append(found.Entries, entry)
	}
	return found, nil
}
