package helpers

import (
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// others is what a job has of other packages, so that it writes what a run on the whole tree would.
type others struct {
	// inputs and flags go on the command line, beside the package's own.
	inputs, flags []string
	// packages holds those that exist only for the job.
	packages []stage.Package
	lenders  []string
	guards   []runner.Guard
	notes    finding.List
}

// borrow stages the other packages' functions that apply. The tool generates nothing for those packages, or the
// work for a chain of them would grow with its square.
func (s *search) borrow(staged *stage.Selection) (o others) {
	chosen, guards := s.choose()
	lends := map[string]bool{s.ImportPath: true}
	for _, f := range chosen {
		staged.Add(f.Name)
		lends[f.Package] = true
	}
	o = others{lenders: slices.Sorted(maps.Keys(lends)), guards: guards}
	if s.functions == handwritten.Conversions {
		o.showConversions(slices.DeleteFunc(slices.Clone(o.lenders), func(importPath string) bool { return s.lenders[importPath].distance == loaded }))
		return o
	}
	o.notes = s.unseenDefaulters(chosen)
	// defaulter-gen's result depends on the order of its inputs, and it reads the +default above a type only in a
	// package that it loads by name.
	for _, importPath := range staged.Needed() {
		l, isLender := s.lenders[importPath]
		switch ownInput := slices.Contains(s.loadedFor(staged.Stub(s.ImportPath)), importPath); {
		case importPath == s.ImportPath:
		case l.isTagged || !isLender && !ownInput && slices.Contains(s.served, importPath):
			staged.Mute(importPath)
			o.inputs = append(o.inputs, importPath)
		case isLender:
			o.flags = append(o.flags, "--extra-peer-dirs="+importPath)
		}
	}
	return o
}

// showConversions names the lenders as the peers of an empty input. conversion-gen then reads their functions.
// With --extra-peer-dirs it would also convert to their types of the same name.
func (o *others) showConversions(lenders []string) {
	if len(lenders) == 0 {
		return
	}
	const importPath = "kubegen.invalid/lenders"
	text := ""
	for _, lender := range lenders {
		text += "// +k8s:conversion-gen=" + lender + "\n"
	}
	o.inputs = []string{importPath}
	o.packages = []stage.Package{{Path: importPath, Name: "lenders", Files: []stage.File{{Name: "doc.go", Text: text + "package lenders\n"}}}}
}

// validated makes an input of each tagged package that the selection leads to, since validation-gen calls the
// functions that it generates there. mentioned holds the packages that the tags name.
func (g Generator) validated(s *stage.Selection, c Config, mentioned []string) (o others) {
	peers := slices.DeleteFunc(slices.Clone(c.Peers), func(peer string) bool { return slices.Contains(mentioned, peer) })
	for _, importPath := range peers {
		s.Whole(importPath)
	}
	for seen, grew := map[string]bool{c.ImportPath: true}, true; grew; {
		grew = false
		for _, importPath := range s.Needed() {
			if p := s.Stub(importPath); !seen[importPath] && p.FirstParty && kubetags.Markers(p.Markers()).Values("+k8s:"+g.Tool+"=") != nil {
				o.inputs, grew = append(o.inputs, importPath), true
				s.Input(importPath)
			}
			seen[importPath] = true
		}
	}
	for _, importPath := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(peers, g.readOnly)))) {
		if importPath != c.ImportPath && !slices.Contains(o.inputs, importPath) && s.IsNeeded(importPath) && s.Whole(importPath) {
			o.flags = append(o.flags, "--readonly-pkg="+importPath)
		}
	}
	return o
}
