package check

import (
	"go/token"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// checkNameMarkers refuses a marker that promises a model name outside the target's own package,
// where this target can't add the method.
func (c *checker) checkNameMarkers() {
	for key, lines := range c.Markers {
		name, inOwn := strings.CutPrefix(key, c.Path+".")
		if tags.Has(lines, tags.ModelPackage) && key != c.Path && (!inOwn || !token.IsIdentifier(name)) {
			c.fail(universe.Place{}, "put the tag in that package's source, or name the type in a document with openapi_spec's rename",
				"markers: %q can't get +%s, since its methods are compiled in another package", key, tags.ModelPackage)
		}
	}
}

// checkFunctionNames finds two types that upstream would give one function. It uses only the last
// four elements of an import path, and ignores some punctuation.
func (c *checker) checkFunctionNames() {
	owners := map[string]*types.Type{}
	name := upstream.FunctionNamer()
	for _, s := range c.Structs {
		t := s.Type
		if target.Returns(t, "OpenAPIDefinition", target.DefinitionName) {
			continue
		}
		if other := owners[name(t)]; other != nil {
			c.fail(c.Universe.Place(t), "rename one type or folder, or cover them in separate targets",
				"%s and %s (%s) would both get the function %s", t.Name, other.Name, c.Universe.Place(other), name(t))
		}
		owners[name(t)] = t
	}
}

func (c *checker) warnOfNames() {
	var named, slashed []*types.Type
	for _, s := range c.Structs {
		t := s.Type
		switch {
		case !target.IsExported(t):
		case c.IsNamed(t):
			named = append(named, t)
		default:
			slashed = append(slashed, t)
		}
	}
	const remedy = "put +" + tags.ModelPackage + "=<prefix> in the doc.go of "
	for _, t := range slashed {
		if from := c.inheritedName(t); from != nil {
			c.warnOfType(t, "inherited-model-name", remedy+t.Name.Package,
				"%s inherits the OpenAPIModelName method of %s, so a server looks it up under that type's name", t.Name.Name, target.ShortName(from))
		}
	}
	if named == nil || slashed == nil {
		return
	}
	// Once per package is enough. If only other people's packages lack names, say so at one of ours.
	firstParty := func(t *types.Type) bool { return c.Universe.Place(t).FirstParty }
	culprits := slices.CompactFunc(slices.Clone(slashed), func(a, b *types.Type) bool { return a.Name.Package == b.Name.Package })
	const message = "this file defines both model names, as for %s, and slash names, as for %s"
	for _, t := range culprits {
		c.warnOfType(t, "mixed-names", remedy+t.Name.Package, message, target.ShortName(named[0]), t.Name)
	}
	if i := slices.IndexFunc(named, firstParty); i >= 0 && !slices.ContainsFunc(culprits, firstParty) {
		c.warnOfType(named[i], "mixed-names", "use a version of "+slashed[0].Name.Package+" that has model names", message, target.ShortName(named[i]), slashed[0].Name)
	}
}

// inheritedName returns the embedded type whose OpenAPIModelName is promoted to t. By Go's rules
// there is none if two are equally near, as TypeMeta and ObjectMeta usually are.
func (c *checker) inheritedName(t *types.Type) *types.Type {
	seen := map[*types.Type]bool{t: true}
	for level := []*types.Type{t}; len(level) > 0; {
		var next, found []*types.Type
		for _, outer := range level {
			for _, m := range outer.Members {
				inner := target.Deref(m.Type)
				if !m.Embedded || inner.Kind != types.Struct {
					continue
				}
				if inner.Methods[target.ModelNameMethod] != nil || target.IsExported(inner) && c.ModelPrefix(inner) != "" {
					found = append(found, inner)
				} else if !seen[inner] {
					seen[inner], next = true, append(next, inner)
				}
			}
		}
		if len(found) == 1 {
			return found[0]
		}
		if len(found) > 1 {
			break
		}
		level = next
	}
	return nil
}
