// Package definitions prepares and reads a run of the user's own openapi-gen, which is the upstream engine of
// go_openapi_library. It must import neither gengo nor kube-openapi, since it serves any version of them.
package definitions

import (
	"path"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// The files that the tool writes, as generators/builtin.bzl has them. Go ignores files that start with _, so no
// staged source has one of these names.
const (
	definitionsFile = "_definitions.go"
	modelNamesFile  = "_model_names.go"
	reportFile      = "_report"
)

const modelNamesFlag = "--output-model-name-file"

// Prepare asks for model names too, if the target's own package is an input and has their tag. Before Kubernetes
// 1.35 there is no such flag.
func Prepare(d *job.Draft) error {
	if len(d.Inputs) == 0 {
		return finding.New(finding.Position{}, "give it srcs or packages", "%s has no package to read", d.Target.ImportPath)
	}
	if own := d.Target.ImportPath; slices.Contains(d.Inputs, own) && tags.Has(marker.Block{Markers: d.Selection.Stub(own).Markers()}.Texts(), tags.ModelPackage) {
		d.Run.Flags, d.WritesForOthers = append(d.Run.Flags, modelNamesFlag+"="+modelNamesFile), true
	}
	// An older openapi-gen calls ptr.To, and leaves it to goimports to find the package.
	d.Job.Files = append(d.Job.Files, stage.File{Name: path.Join(runner.Sources, "k8s.io/utils/ptr/for_goimports.go"), Text: "package ptr\n\nfunc To()\n"})
	return nil
}

// Explain returns an error if the tool has no model names.
func Explain(plan *job.Plan, result *runner.Result) error {
	if !strings.Contains(result.Log, "unknown flag: "+modelNamesFlag) {
		return nil
	}
	return finding.New(diagnose.NewIndex(plan).Marker(plan.ImportPath(), tags.ModelPackage), "remove the tag, or use the kube-openapi of Kubernetes 1.35 or later",
		"your openapi-gen is too old for +%s", tags.ModelPackage)
}

// Output is what a go_openapi_library gives.
type Output struct {
	Definitions, ModelNames, Report string
	Found                           violations.Found
}

// Read returns the files of a run that succeeded.
func Read(plan *job.Plan, result *runner.Result) (out Output, err error) {
	own := plan.ImportPath()
	out.Definitions, out.ModelNames = plan.GoFile(result, definitionsFile, own), plan.GoFile(result, modelNamesFile, own)
	out.Report, _ = result.File(reportFile)
	out.Found, err = firstParty(plan, out.Report)
	return out, err
}

// firstParty keeps the first-party entries of a report, and places them in the source.
func firstParty(plan *job.Plan, report string) (found violations.Found, err error) {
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
