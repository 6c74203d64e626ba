// Package lenders gives a job what it needs of other packages.
//
// kube_codegen.sh gives each generator a whole tree, and some then use one package's functions for another. A
// job is for one package, so it borrows from the others, its lenders, just enough to write the same bytes.
package lenders

import (
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

const machinery = "k8s.io/apimachinery/pkg/"

func needsOneFile(d *job.Draft) error {
	if d.File == "" {
		return finding.New(finding.Position{}, "list the generator in a go_kube_library", "the checks of %s are for one file in one package", d.Job.Tool)
	}
	return nil
}

// borrow stages the other packages' functions that apply. The tool generates nothing for those packages, or the
// work for a chain of them would grow with its square.
func (s *search) borrow(d *job.Draft) (chosen []handwritten.Function) {
	chosen, d.Guards = s.choose()
	lends := map[string]bool{s.importPath: true}
	for _, f := range chosen {
		d.Selection.Add(f.Name)
		lends[f.Package] = true
	}
	// The tool loads the lenders by name, but needs only the chosen functions, so a part of each package will do.
	d.Lenders, d.WritesForOthers, d.Job.RefusesParts = slices.Sorted(maps.Keys(lends)), true, false
	return chosen
}

// addInputs puts more packages on the command line.
func addInputs(d *job.Draft, importPaths ...string) {
	d.Variables["package"] = slices.Sorted(slices.Values(append(importPaths, d.Variables["package"]...)))
}

// Conversions prepares a run of conversion-gen.
func Conversions(d *job.Draft, peers *Peers) error {
	if err := needsOneFile(d); err != nil {
		return err
	}
	loads := []string{machinery + "apis/meta/v1", machinery + "conversion", machinery + "runtime"}
	for _, importPath := range loads {
		d.Selection.Whole(importPath)
	}
	s := newSearch(handwritten.Conversions, loads, d, peers)
	s.borrow(d)
	for _, in := range d.Selection.Scopes(s.importPath) {
		for _, decl := range in.Decls {
			if decl.Mentions != nil && handwritten.Conversions.Names(decl.Names[0]) {
				d.Bodies = append(d.Bodies, job.Body{Function: decl.Names[0], Mentions: decl.Mentions})
			}
		}
	}
	// Hide these lines of conversion-gen's log: the conversions check reports the same faults better.
	d.Chatter = append(d.Chatter, "Warning: could not find nor generate", "the following fields", "- ")

	// The lenders become the peers of an empty input, so that conversion-gen reads their functions. With
	// --extra-peer-dirs it would also convert to their types of the same name.
	const holder = "kubegen.invalid/lenders"
	tags := ""
	for _, importPath := range d.Lenders {
		if s.lenders[importPath].distance != loaded {
			tags += "// +k8s:conversion-gen=" + importPath + "\n"
		}
	}
	if tags != "" {
		addInputs(d, holder)
		d.Job.Packages = append(d.Job.Packages, stage.Package{Path: holder, Name: "lenders", Files: []stage.File{{Name: "doc.go", Text: tags + "package lenders\n"}}, IsWhole: true})
	}
	return nil
}

// Defaults prepares a run of defaulter-gen. Its result depends on the order of its inputs, and it reads the +default
// above a type only in a package that it loads by name.
func Defaults(d *job.Draft, peers *Peers) error {
	if err := needsOneFile(d); err != nil {
		return err
	}
	s, staged := newSearch(handwritten.Defaults, nil, d, peers), d.Selection
	d.Notes = append(d.Notes, s.unseenDefaulters(s.borrow(d))...)
	for _, importPath := range staged.Needed() {
		l, isLender := s.lenders[importPath]
		switch ownInput := slices.Contains(s.loadedFor(staged.Stub(s.importPath)), importPath); {
		case importPath == s.importPath:
		case l.isTagged || !isLender && !ownInput && slices.Contains(s.served, importPath):
			staged.Mute(importPath)
			addInputs(d, importPath)
		case isLender:
			d.Run.Flags = append(d.Run.Flags, "--extra-peer-dirs="+importPath)
		}
	}
	return nil
}
