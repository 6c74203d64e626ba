package lenders

import (
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// readOnly holds the packages that kube_codegen.sh has validation-gen read, and not generate for.
var readOnly = []string{machinery + "apis/meta/v1", machinery + "api/resource", machinery + "runtime", machinery + "types", machinery + "util/intstr", machinery + "version", "time"}

// Validations prepares a run of validation-gen. Each tagged package that the types lead to becomes an input, since the
// tool calls the functions that it generates there.
func Validations(d *job.Draft, peers *Peers) error {
	if err := needsOneFile(d); err != nil {
		return err
	}
	s := d.Selection
	byHand := slices.DeleteFunc(slices.Clone(peers.importPaths), func(peer string) bool { return slices.Contains(d.Mentioned, peer) })
	for _, importPath := range byHand {
		s.Whole(importPath)
	}
	for seen, grew := map[string]bool{d.Inputs[0]: true}, true; grew; {
		grew = false
		for _, importPath := range s.Needed() {
			if p := s.Stub(importPath); !seen[importPath] && p.FirstParty && kubetags.Markers(p.Markers()).Values("+k8s:validation-gen=") != nil {
				grew = true
				addInputs(d, importPath)
				s.Input(importPath)
			}
			seen[importPath] = true
		}
	}
	for _, importPath := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(byHand, readOnly)))) {
		if !slices.Contains(d.Variables["package"], importPath) && s.IsNeeded(importPath) && s.Whole(importPath) {
			d.Run.Flags = append(d.Run.Flags, "--readonly-pkg="+importPath)
		}
	}
	d.WritesForOthers = true
	d.Advice = append(d.Advice, job.Advice{
		Text: "non-included package", Remedy: "tag that package for validation-gen, add its library to peers with a # keep comment, or mark the field +k8s:opaqueType",
	})
	return nil
}
