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
	const remedy = "put +" + tags.ModelPackage + "=<prefix> in the package's doc.go, and give the command --output-model-name-file; " +
		"this changes its types' keys in the map, so check what looks them up"
	for _, t := range slashed {
		if from := target.Promoted(t, c.hasModelName); from != nil {
			c.warnOfType(t, "inherited-model-name", remedy+"\n  if no API server reads these definitions, turn this warning off",
				"%s inherits the OpenAPIModelName method of %s, so a server looks it up under that type's name", t.Name.Name, target.ShortName(from))
		}
	}
	for _, t := range named {
		if c.LacksModelName != nil && t.Methods[target.ModelNameMethod] == nil && c.LacksModelName(t.Name) {
			c.warnOfType(t, "model-name-missing", "pass --output-model-name-file zz_generated.model_name.go, without --readonly-pkg for this package",
				"the output calls %s.OpenAPIModelName, as +%s asks, but nothing defines that method", t.Name.Name, tags.ModelPackage)
		}
	}
	if named == nil || slashed == nil {
		return
	}
	// Warn once per package. If only third-party packages lack names, warn at a first-party type, where it is shown.
	firstParty := func(t *types.Type) bool { return c.Universe.Place(t).FirstParty }
	culprits := slices.CompactFunc(slices.Clone(slashed), func(a, b *types.Type) bool { return a.Name.Package == b.Name.Package })
	const message = "this file defines both model names, as for %s, and slash names, as for %s"
	for _, t := range culprits {
		c.warnOfType(t, "mixed-names", remedy, message, target.ShortName(named[0]), t.Name)
	}
	if i := slices.IndexFunc(named, firstParty); i >= 0 && !slices.ContainsFunc(culprits, firstParty) {
		c.warnOfType(named[i], "mixed-names", "use a version of "+slashed[0].Name.Package+" that has model names", message, target.ShortName(named[i]), slashed[0].Name)
	}
}

func (c *checker) hasModelName(t *types.Type) bool {
	return t.Kind == types.Struct && (t.Methods[target.ModelNameMethod] != nil || target.IsExported(t) && c.ModelPrefix(t) != "")
}
