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

	"github.com/rules-go-openapi/rules_go_openapi/generators"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/standin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/golist"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func TestMain(m *testing.M) {
	standin.Serve()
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
		return stub.Make(listing.Files(p), source.Options{FirstParty: p.FirstParty()})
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

// builtIn returns a run of a built-in generator.
func builtIn(name string, flags ...string) job.Run {
	g := generators.BuiltIn()[slices.IndexFunc(generators.BuiltIn(), func(g generators.Generator) bool { return g.Name == name })]
	return job.Run{Tool: g.Tool, Args: g.Args, Checks: g.Checks, IgnoresTypeErrors: g.IgnoresTypeErrors, MayWriteNothing: g.MayWriteNothing, UsesDriver: g.UsesDriver, File: g.Out, Flags: flags}
}

func withHeader(text string) stage.File { return stage.File{Name: "hack/header.txt", Text: text} }

// A build is what a target's three actions give.
type build struct {
	plans    []job.Plan
	results  []*runner.Result
	warnings finding.List
	err      error
}

func (b build) files() (files []stage.File) {
	for _, result := range b.results {
		files = append(files, result.Files...)
	}
	return files
}

// at returns a function that finds each tool at a version.
func at(t *testing.T, version string) func(tool string) string {
	return func(tool string) string { return h.Tool(t, tool, version) }
}

func runTarget(t *testing.T, stubs stage.Source, target checks.Target, program func(tool string) string) (b build) {
	t.Helper()
	target.GOOS, target.GOARCH = "linux", "amd64"
	if b.plans, b.err = target.Plans(stubs); b.err != nil {
		return b
	}
	self, err := os.Executable()
	h.Check(t, err)
	gofmt, err := exec.LookPath("gofmt")
	h.Check(t, err)
	for i := range b.plans {
		programs := runner.Programs{OnPath: []string{gofmt}, Self: self}
		if tool := b.plans[i].Job.Tool; tool != "" {
			programs.Tool = program(tool)
		}
		result, err := runner.Run(&b.plans[i].Job, programs, t.TempDir())
		h.Check(t, err)
		b.results = append(b.results, result)
	}
	b.warnings, b.err = checks.Verify(b.plans, b.results)
	return b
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
