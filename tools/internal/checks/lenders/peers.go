package lenders

import (
	"maps"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
)

// Peers is what a go_kube_library knows of the packages that it doesn't import.
type Peers struct {
	importPaths []string
	// elsewhere holds the packages that the elsewhere attribute names, by import path.
	elsewhere map[string]entry
}

type entry struct {
	// label is empty if the real package is there too.
	label string
	// heads has the functions that the attribute names.
	heads *stub.Package
}

// NewPeers takes the attributes peers and elsewhere. The source that it returns is stubs, plus a stub for each package
// that only elsewhere describes.
func NewPeers(stubs stage.Source, importPaths []string, elsewhere map[string][]string) (*Peers, stage.Source, error) {
	p := &Peers{importPaths, map[string]entry{}}
	for _, label := range slices.Sorted(maps.Keys(elsewhere)) {
		importPath, heads, err := handwritten.FromHeads(label, elsewhere[label])
		if err != nil {
			return nil, nil, err
		}
		if found, _ := stubs(importPath); found != nil { // the selection reports an error
			label = ""
		}
		p.elsewhere[importPath] = entry{label, heads}
	}
	return p, func(importPath string) (*stub.Package, error) {
		if e := p.elsewhere[importPath]; e.label != "" {
			return e.heads, nil
		}
		return stubs(importPath)
	}, nil
}
