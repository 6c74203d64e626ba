package check

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// checkNotEmpty refuses a target that defines nothing, and a listed package that asks for nothing.
func (c *checker) checkNotEmpty() {
	const optIn = "put +" + tags.Gen + "=true in its doc.go, or directly above a struct"
	contributes, anyType := map[string]bool{}, false
	for _, s := range c.Structs {
		if target.IsExported(s.Type) {
			contributes[s.Name.Package], anyType = true, true
		}
	}
	for enum, constants := range c.Scope.Enums {
		for _, t := range append(slices.Clip(constants), enum) {
			contributes[t.Name.Package] = true
		}
	}
	var paths []string
	var at universe.Place
	for _, input := range c.Universe.Inputs {
		paths = append(paths, input.Path)
		var first universe.Place
		if len(input.Types) > 0 {
			first = c.Universe.Place(input.Types[0])
		} else {
			first.File, first.Line = input.FirstFile, min(1, len(input.FirstFile))
		}
		// A package may have its types only on another platform. One BUILD file serves all, so that is no error.
		at, anyType = cmp.Or(at, first), anyType || input.HasExcludedFiles
		// Gazelle lists every tagged package, even one that has only enums which nothing uses yet.
		if !c.NamesOnly && slices.Contains(c.Listed, input.Path) && !contributes[input.Path] && !input.HasExcludedFiles && !readTags(input).Definitions {
			c.fail(first, optIn+"; opt it in with markers if you can't edit it; or take it out of packages",
				"%s is listed in packages, but yields nothing: it has no exported struct that is tagged", input.Path)
		}
	}
	where := cmp.Or(strings.Join(paths[:min(3, len(paths))], ", "), c.Path)
	switch {
	case c.errors != nil || anyType:
	case c.NamesOnly && !c.asksForNames():
		c.fail(at, "put +"+tags.ModelPackage+"=<prefix> in its doc.go, or remove the target", "the target covers no type: %s asks for no model names", where)
	case !c.NamesOnly && c.MayBeEmpty && slices.ContainsFunc(c.Universe.Inputs, func(input *universe.Input) bool { return readTags(input).Definitions }):
		c.warn(at, c.Universe.PackageComments(c.Path), "no-struct", "declare one, or remove the tag", "the definitions are empty: no exported struct is tagged in "+where)
	case !c.NamesOnly && (!c.NamesSuffice || !c.asksForNames()):
		c.fail(at, optIn, "the target covers no type: no exported struct is tagged in %s", where)
	}
}

// asksForNames reports whether any input has a model-name tag.
func (c *checker) asksForNames() bool {
	return slices.ContainsFunc(c.Universe.Inputs, func(input *universe.Input) bool {
		return readTags(input).ModelNames || slices.ContainsFunc(input.Types, func(t *types.Type) bool { return tags.Has(t.CommentLines, tags.ModelPackage) })
	})
}
