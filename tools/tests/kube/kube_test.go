// Package kube checks that the user's tools write the same bytes on stubs, one package at a time, as they
// do with the go command on a whole tree. It drives the runner without Bazel.
package kube

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/golist"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func TestMain(m *testing.M) {
	runner.ServeIfDriver()
	os.Exit(m.Run())
}

// A tree is a module on disk, with the stubs of some of its packages and of all that they import.
type tree struct {
	dir, module string
	listing     *golist.Listing
	stubs       stage.Source
}

// load also lists the packages that the rules add by themselves.
func load(t *testing.T, dir string, patterns ...string) *tree {
	t.Helper()
	t.Chdir(dir)
	h.AddGoFlag(t, "-mod=mod")
	listing, err := golist.List(append(patterns, "k8s.io/apimachinery/pkg/apis/meta/v1"))
	h.Check(t, err)
	return &tree{dir, strings.Fields(strings.SplitN("\n"+h.Read(t, dir, "go.mod"), "\nmodule ", 2)[1])[0], listing, stage.Source(func(importPath string) (*stub.Package, error) {
		p := listing.Packages[importPath]
		if p == nil {
			return nil, nil
		}
		return stub.Make(listing.Files(p), stub.Options{FirstParty: p.FirstParty()})
	}).Cached()}
}

// tagged returns the module's own packages that have a marker with this prefix.
func (tr *tree) tagged(t *testing.T, prefix string) (packages []string) {
	t.Helper()
	for _, importPath := range tr.listing.Matches {
		p, err := tr.stubs(importPath)
		h.Check(t, err)
		if p.FirstParty && kubetags.Markers(p.Markers()).Values(prefix) != nil {
			packages = append(packages, importPath)
		}
	}
	slices.Sort(packages)
	return packages
}

func run(t *testing.T, plan *runner.Plan, version string) runner.Result {
	t.Helper()
	if plan.Job.Tool == "" {
		return runProgram(t, plan, "")
	}
	return runProgram(t, plan, h.Tool(t, plan.Job.Tool, version))
}

func runProgram(t *testing.T, plan *runner.Plan, program string) runner.Result {
	t.Helper()
	self, err := os.Executable()
	h.Check(t, err)
	gofmt, err := exec.LookPath("gofmt")
	h.Check(t, err)
	result, err := runner.Run(&plan.Job, runner.Programs{Tool: program, Gofmt: gofmt, Driver: self}, t.TempDir())
	h.Check(t, err)
	return result
}

func runAll(t *testing.T, plans []runner.Plan, version string) (results []runner.Result) {
	t.Helper()
	for i := range plans {
		results = append(results, run(t, &plans[i], version))
	}
	return results
}

// sameFiles compares files with all of a folder's that pass a test.
func sameFiles(t *testing.T, files []stage.File, dir string, counts func(name string) bool) {
	t.Helper()
	got := map[string]string{}
	for _, f := range files {
		got[f.Name] = f.Text
	}
	h.Check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && counts(name) {
			h.Same(t, name, got[name], h.Read(t, dir, name))
			delete(got, name)
		}
		return err
	}))
	if extra := slices.DeleteFunc(slices.Collect(maps.Keys(got)), func(name string) bool { return !counts(name) }); len(extra) > 0 || files == nil {
		t.Errorf("of %d files, only we wrote %v", len(files), extra)
	}
}

// findings returns the errors and warnings of a target, one per entry.
func findings(err error, warnings ...finding.List) (all []string) {
	for _, w := range slices.Concat(warnings...) {
		all = append(all, w.Error())
	}
	if err != nil {
		for entry := range strings.SplitSeq(strings.ReplaceAll(err.Error(), "\n  ", "\x00"), "\n") {
			all = append(all, strings.ReplaceAll(entry, "\x00", "\n  "))
		}
	}
	return all
}

func always(string) bool { return true }
