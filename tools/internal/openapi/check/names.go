package check

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/emit"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const modelNameMethod = "OpenAPIModelName"

// modelPrefix returns what a type's tags make of its model name, whether or not this target sees them.
func (c *checker) modelPrefix(t *types.Type) string {
	place, own := c.u.Place(t), t.CommentLines
	if !c.u.Sees(t.Name.Package) {
		own = place.Doc().Lines
	}
	for _, lines := range [][]string{own, c.u.PackageComments(t.Name.Package)} {
		prefix, err := tags.ModelPrefix(lines)
		if (err != nil || !isLiteralText(prefix)) && c.u.Sees(t.Name.Package) {
			c.fail(place, "write it as +"+tags.ModelPackage+"=com.example.shop.v1, above the type or in doc.go",
				"the %s tag that applies to %s is malformed", tags.ModelPackage, t.Name.Name)
			return ""
		}
		if prefix != "" {
			return prefix
		}
	}
	return ""
}

// isNamed reports whether the generated code will call a type's OpenAPIModelName.
func (c *checker) isNamed(t *types.Type) bool {
	named, known := c.named[t]
	if !known {
		named = returns(t, modelNameMethod, stringType) || c.u.Sees(t.Name.Package) && c.modelPrefix(t) != ""
		c.named[t] = named
	}
	return named
}

func giveModelNameMethod(t *types.Type) {
	if t.Methods == nil {
		t.Methods = map[string]*types.Type{}
	}
	t.Methods[modelNameMethod] = universe.NewMethod(0, []types.Name{stringType})
}

// addModelNames plans a package's model-name file. A hand-written method gets no twin.
func (c *checker) addModelNames(input *universe.Input) {
	names, asked := model.Names{Path: input.Path, Name: input.Name}, false
	for _, t := range input.Types {
		if t.Kind != types.Struct || !isExported(t) {
			continue
		}
		prefix := c.modelPrefix(t)
		asked = asked || prefix != ""
		if prefix != "" && t.Methods[modelNameMethod] == nil {
			names.Types = append(names.Types, model.Name{Prefix: prefix, Type: t.Name.Name})
		}
	}
	slices.SortFunc(names.Types, func(a, b model.Name) int { return cmp.Compare(a.Type, b.Type) })
	if asked {
		c.model.ModelNames = append(c.model.ModelNames, names)
	}
}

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
	name := emit.FunctionNamer()
	for _, t := range c.model.Types {
		if returns(t, "OpenAPIDefinition", definitionType) {
			continue
		}
		if other := owners[name(t)]; other != nil {
			c.fail(c.u.Place(t), "rename one type or folder, or cover them in separate targets",
				"%s and %s (%s) would both get the function %s", t.Name, other.Name, c.u.Place(other), name(t))
		}
		owners[name(t)] = t
	}
}

func (c *checker) warnOfNames() {
	var named, slashed []*types.Type
	for _, t := range c.model.Types {
		switch {
		case !isExported(t):
		case c.isNamed(t):
			named = append(named, t)
		default:
			slashed = append(slashed, t)
		}
	}
	const remedy = "put +" + tags.ModelPackage + "=<prefix> in the doc.go of "
	for _, t := range slashed {
		if from := c.inheritedName(t); from != nil {
			c.warnOfType(t, "inherited-model-name", remedy+t.Name.Package,
				"%s inherits the OpenAPIModelName method of %s, so a server looks it up under that type's name", t.Name.Name, shortName(from))
		}
	}
	if named == nil || slashed == nil {
		return
	}
	// Once per package is enough. If only other people's packages lack names, say so at one of ours.
	firstParty := func(t *types.Type) bool { return c.u.Place(t).FirstParty }
	culprits := slices.CompactFunc(slices.Clone(slashed), func(a, b *types.Type) bool { return a.Name.Package == b.Name.Package })
	const message = "this file defines both model names, as for %s, and slash names, as for %s"
	for _, t := range culprits {
		c.warnOfType(t, "mixed-names", remedy+t.Name.Package, message, shortName(named[0]), t.Name)
	}
	if i := slices.IndexFunc(named, firstParty); i >= 0 && !slices.ContainsFunc(culprits, firstParty) {
		c.warnOfType(named[i], "mixed-names", "use a version of "+slashed[0].Name.Package+" that has model names", message, shortName(named[i]), slashed[0].Name)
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
				inner := unwrapPointer(m.Type)
				if !m.Embedded || inner.Kind != types.Struct {
					continue
				}
				if inner.Methods[modelNameMethod] != nil || isExported(inner) && c.modelPrefix(inner) != "" {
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
