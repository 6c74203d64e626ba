// Package helpers plans and checks the generators that write one file into an API package.
//
// kube_codegen.sh gives each generator a whole tree, and some then use one package's functions for another. A
// job is for one package, and has of the others what makes it write the same bytes.
package helpers

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Generator is an entry of the generators attribute.
type Generator struct {
	Tool, File string
	// functions is the kind of hand-written function that the tool calls, or nil.
	functions *handwritten.Kind
	// loads holds the packages that it reads by itself, and readOnly those that kube_codegen.sh passes.
	loads, readOnly []string
}

const machinery = "k8s.io/apimachinery/pkg/"

// Generators holds each generator by its name in the generators attribute.
var Generators = map[string]Generator{
	"deepcopy":  {Tool: "deepcopy-gen", File: "zz_generated.deepcopy.go"},
	"object":    {Tool: "controller-gen", File: "zz_generated.deepcopy.go"},
	"lifecycle": {Tool: "prerelease-lifecycle-gen", File: "zz_generated.prerelease-lifecycle.go"},
	"register":  {Tool: "register-gen", File: "zz_generated.register.go"},
	"defaults":  {Tool: "defaulter-gen", File: "zz_generated.defaults.go", functions: handwritten.Defaults},
	"conversion": {
		Tool: "conversion-gen", File: "zz_generated.conversion.go", functions: handwritten.Conversions,
		loads: []string{machinery + "apis/meta/v1", machinery + "conversion", machinery + "runtime"},
	},
	"validation": {
		Tool: "validation-gen", File: "zz_generated.validations.go",
		readOnly: []string{machinery + "apis/meta/v1", machinery + "api/resource", machinery + "runtime", machinery + "types", machinery + "util/intstr", machinery + "version", "time"},
	},
}

// Config describes a go_kube_library.
type Config struct {
	ImportPath, GOARCH string
	Peers              []string
	// Elsewhere holds the heads of functions that may apply, by the label of a library that isn't a peer.
	Elsewhere map[string][]string
	// Header is nil if there is none.
	Header []byte
}

// Plan returns the job of one generator.
func (g Generator) Plan(stubs stage.Source, c Config) (runner.Plan, error) {
	stubs, elsewhere, err := withElsewhere(g.withoutOutput(stubs).Cached(), c.Elsewhere)
	if err != nil {
		return runner.Plan{}, err
	}
	s := stage.New(stubs)
	job := runner.Job{Tool: g.Tool, GOARCH: c.GOARCH, Output: path.Join(runner.Sources, c.ImportPath), Files: []stage.File{{Name: runner.Header, Text: string(c.Header)}}}
	mentioned := s.Input(c.ImportPath)
	if err := g.checkNameIsFree(s.Stub(c.ImportPath)); err != nil {
		return runner.Plan{}, err
	}
	if g.Tool == "controller-gen" || s.Stub(c.ImportPath) == nil {
		job.Args = []string{"object:headerFile=" + runner.Header, "paths=" + strconv.Quote(c.ImportPath)}
		return runner.NewPlan(s, job, c.ImportPath)
	}

	for _, importPath := range g.loads {
		s.Whole(importPath)
	}
	var o others
	if g.functions != nil {
		o = newSearch(g, c, stubs, elsewhere, mentioned).borrow(s)
	} else if g.readOnly != nil {
		o = g.validated(s, c, mentioned)
	}
	job.Args = []string{"--output-file=" + g.File}
	if c.Header != nil {
		job.Args = append(job.Args, "--go-header-file="+runner.Header)
	}
	job.Args = slices.Concat(job.Args, o.flags, slices.Sorted(slices.Values(append(o.inputs, c.ImportPath))))
	plan, err := runner.NewPlan(s, job, c.ImportPath)
	plan.Job.Packages = append(plan.Job.Packages, o.packages...)
	plan.Lenders, plan.Guards, plan.Notes = o.lenders, o.guards, o.notes
	return plan, err
}

// withoutOutput hides old copies of the generator's file, which kube_codegen.sh deletes first. Some
// projects give them a build constraint of their own, and then they are in the stub.
func (g Generator) withoutOutput(stubs stage.Source) stage.Source {
	isCopy := func(f stub.File) bool { return filepath.Base(f.Path) == g.File && f.Generated }
	return func(importPath string) (*stub.Package, error) {
		p, err := stubs(importPath)
		if p == nil || !p.FirstParty || !slices.ContainsFunc(p.Files, isCopy) {
			return p, err
		}
		without := *p
		without.Files = slices.DeleteFunc(slices.Clone(p.Files), isCopy)
		return &without, err
	}
}

// checkNameIsFree refuses a hand-written file that the tool would overwrite. own may be nil.
func (g Generator) checkNameIsFree(own *stub.Package) error {
	for i := 0; own != nil && i < len(own.Files); i++ {
		if name := own.Files[i].Path; filepath.Base(name) == g.File {
			return finding.New(finding.Position{File: name, Line: 1}, "rename it, or take the generator out of generators", "this file is hand-written, but has the name of %s's output", g.Tool)
		}
	}
	return nil
}
