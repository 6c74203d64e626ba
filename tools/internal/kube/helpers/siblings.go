package helpers

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
)

// addSiblings adds the first-party packages that have the generator's tag, until the selection leads to
// no more. It returns them with the package itself.
func (g Generator) addSiblings(s *stage.Selection, own string, peers []string) []string {
	hasTag := func(line string) bool { return strings.HasPrefix(line, "+k8s:"+g.Tool+"=") }
	nearest := slices.Clone(peers)
	for _, f := range s.Stub(own).Files {
		for _, imp := range f.Imports {
			nearest = append(nearest, imp.Path)
		}
	}
	inputs, seen, converted := []string{own}, map[string]bool{own: true}, conversions(s.Stub(own), own)
	for {
		needed := s.Needed()
		candidates := slices.DeleteFunc(slices.Concat(nearest, needed), func(importPath string) bool { return seen[importPath] || !slices.Contains(needed, importPath) })
		if len(candidates) == 0 {
			return inputs
		}
		next, p := candidates[0], s.Stub(candidates[0])
		if seen[next] = true; !p.FirstParty || !slices.ContainsFunc(p.MarkerLines(), hasTag) {
			continue
		}
		// conversion-gen panics if two inputs convert the same types. A project that has such packages,
		// as Cluster API does, never gives it both, so the nearer one wins.
		theirs := conversions(p, next)
		if g.Tool == "conversion-gen" && slices.ContainsFunc(theirs, func(c string) bool { return slices.Contains(converted, c) }) {
			continue
		}
		inputs, converted = append(inputs, next), append(converted, theirs...)
		s.Input(next)
	}
}

var conversionHead = regexp.MustCompile(`func Convert_\w+\(\s*\w* ?\*(?:(\w+)\.)?(\w+),\s*\w* ?\*(?:(\w+)\.)?(\w+)`)

// conversions returns the pairs of types that a package has hand-written conversions for.
func conversions(p *stub.Package, importPath string) (pairs []string) {
	if p == nil {
		return nil
	}
	for _, f := range p.Files {
		qualified := func(qualifier, name string) string {
			if i := slices.IndexFunc(f.Imports, func(imp source.Import) bool { return imp.MayBeCalled(qualifier) }); qualifier != "" && i >= 0 {
				return f.Imports[i].Path + "." + name
			}
			return cmp.Or(qualifier, importPath) + "." + name
		}
		for _, d := range f.Decls {
			if d.Kind != stub.Function {
				continue
			}
			if m := conversionHead.FindStringSubmatch(d.Text); m != nil {
				pairs = append(pairs, qualified(m[1], m[2])+" "+qualified(m[3], m[4]))
			}
		}
	}
	return pairs
}
