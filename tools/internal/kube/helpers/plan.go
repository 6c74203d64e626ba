// Package helpers plans and checks the generators that write one file into an API package.
//
// kube_codegen.sh gives each generator a whole tree, and some then use one package's hand-written
// functions for another. So a job's inputs are its package, and the tagged ones whose types that reaches.
package helpers

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Generator is an entry of the generators attribute.
type Generator struct {
	Tool, File string
	// peerFlag is the tool's flag for a package whose hand-written functions or types count, though it is not an input.
	peerFlag string
	// loads holds the packages that the tool asks for by itself, and readOnly those that kube_codegen.sh passes.
	loads, readOnly []string
}

const machinery = "k8s.io/apimachinery/pkg/"

// Generators holds each generator by its name in the generators attribute.
var Generators = map[string]Generator{
	"deepcopy":  {Tool: "deepcopy-gen", File: "zz_generated.deepcopy.go"},
	"object":    {Tool: "controller-gen", File: "zz_generated.deepcopy.go"},
	"lifecycle": {Tool: "prerelease-lifecycle-gen", File: "zz_generated.prerelease-lifecycle.go"},
	"register":  {Tool: "register-gen", File: "zz_generated.register.go"},
	"defaults":  {Tool: "defaulter-gen", File: "zz_generated.defaults.go", peerFlag: "--extra-peer-dirs"},
	"conversion": {
		Tool: "conversion-gen", File: "zz_generated.conversion.go", peerFlag: "--extra-peer-dirs",
		loads: []string{machinery + "apis/meta/v1", machinery + "conversion", machinery + "runtime"},
	},
	"validation": {
		Tool: "validation-gen", File: "zz_generated.validations.go", peerFlag: "--readonly-pkg",
		readOnly: []string{machinery + "apis/meta/v1", machinery + "api/resource", machinery + "runtime", machinery + "types", machinery + "util/intstr", machinery + "version", "time"},
	},
}

// Config describes a go_kube_library.
type Config struct {
	ImportPath, GOARCH string
	Peers              []string
	// Header is nil if there is none.
	Header []byte
}

// Plan returns the job of one generator.
func (g Generator) Plan(stubs stage.Source, c Config) (runner.Plan, error) {
	s := stage.New(g.withoutOutput(stubs))
	job := runner.Job{Tool: g.Tool, GOARCH: c.GOARCH, Output: path.Join(runner.Sources, c.ImportPath), Files: []stage.File{{Name: runner.Header, Text: string(c.Header)}}}
	named := s.Input(c.ImportPath)
	if g.Tool == "controller-gen" || s.Stub(c.ImportPath) == nil {
		job.Args = []string{"object:headerFile=" + runner.Header, "paths=" + strconv.Quote(c.ImportPath)}
		return runner.NewPlan(s, job, c.ImportPath)
	}

	job.Args = []string{"--output-file=" + g.File}
	if c.Header != nil {
		job.Args = append(job.Args, "--go-header-file="+runner.Header)
	}
	inputs := []string{c.ImportPath}
	if g.peerFlag != "" {
		// A generator loads the packages that its own tag names, so those get no peer flag.
		peers := slices.DeleteFunc(slices.Clone(c.Peers), func(peer string) bool { return slices.Contains(named, peer) })
		for _, importPath := range slices.Concat(peers, g.loads) {
			s.Whole(importPath)
		}
		inputs = g.addSiblings(s, c.ImportPath, peers)
		for _, importPath := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(peers, g.readOnly)))) {
			if !slices.Contains(inputs, importPath) && slices.Contains(s.Needed(), importPath) && s.Whole(importPath) {
				job.Args = append(job.Args, g.peerFlag+"="+importPath)
			}
		}
	}
	slices.Sort(inputs)
	job.Args = append(job.Args, inputs...)
	plan, err := runner.NewPlan(s, job, c.ImportPath)
	if g.Tool == "defaulter-gen" {
		plan.Notes = unseenDefaulters(s, append(inputs, c.Peers...))
	}
	return plan, err
}

// withoutOutput hides old copies of the generator's file, which kube_codegen.sh deletes first. Some
// projects give them a build constraint of their own, and then they are in the stub.
func (g Generator) withoutOutput(stubs stage.Source) stage.Source {
	return func(importPath string) (*stub.Package, error) {
		p, err := stubs(importPath)
		if p == nil || !p.FirstParty {
			return p, err
		}
		without := *p
		without.Files = slices.DeleteFunc(slices.Clone(p.Files), func(f stub.File) bool { return filepath.Base(f.Path) == g.File })
		return &without, err
	}
}

// unseenDefaulters warns of SetDefaults functions in a package without the tag. Generated code doesn't call
// them, here or under kube_codegen.sh.
func unseenDefaulters(s *stage.Selection, seen []string) (notes finding.List) {
	for _, importPath := range s.Needed() {
		p := s.Stub(importPath)
		if !p.FirstParty || slices.Contains(seen, importPath) {
			continue
		}
		for _, f := range p.Files {
			for _, d := range f.Decls {
				if d.Kind == stub.Function && strings.HasPrefix(d.Names[0], "SetDefaults_") && s.Has(importPath, strings.TrimPrefix(d.Names[0], "SetDefaults_")) {
					notes = append(notes, finding.New(finding.Position{File: f.Path, Line: d.Line},
						"put +k8s:defaulter-gen=TypeMeta in its doc.go, or add its library to peers with a # keep comment",
						"warning: generated defaulters don't call %s, since its package isn't tagged for defaulter-gen", d.Names[0]))
				}
			}
		}
	}
	return notes
}
