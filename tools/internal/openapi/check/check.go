// Package check finds what is wrong with a target, while positions are still known. From one that
// passes, upstream's generator has written valid Go.
package check

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// Options says what is asked of a target.
type Options struct {
	// Listed holds the inputs that must each contribute something.
	Listed []string
	// NamesSuffice accepts a target that has model names but no definitions.
	NamesSuffice bool
	Strict       bool
	// CantImport says why the generated file can't import a package. It returns "" if it can.
	CantImport func(importPath string) (reason, remedy string)
}

type checker struct {
	*target.Target
	Options
	errors, warnings finding.List
	// tooNew holds the fields that need a newer kube-openapi.
	tooNew []target.Field
}

// Run returns a target's warnings, or its errors.
func Run(t *target.Target, options Options) (warnings finding.List, err error) {
	c := &checker{Target: t, Options: options}
	for _, input := range t.Universe.Inputs {
		if input.FirstParty {
			c.warnings = append(c.warnings, readTags(input).Warnings...)
		}
	}
	c.checkNameMarkers()
	for _, s := range t.Structs {
		c.checkStruct(s)
	}
	c.checkVersion()
	c.checkFunctionNames()
	c.warnOfNames()
	if c.errors = append(c.errors, t.Errors...); c.errors == nil {
		c.checkNotEmpty()
	}

	switch {
	case c.errors != nil:
		// A misplaced tag is often the cause.
		return nil, errors.Join(c.warnings.Err(), c.errors)
	case c.Strict && c.warnings != nil:
		return nil, errors.Join(c.warnings, finding.Finding{
			Message: "strict is set, so these warnings are errors",
			Remedy:  "fix them, or silence one with the comment line +" + tags.Ignore + "=<code> where it occurs",
		})
	}
	return c.warnings, nil
}

func (c *checker) fail(at universe.Place, remedy, format string, args ...any) {
	c.errors = append(c.errors, finding.New(at.Position, remedy, format, args...))
}

// checkNotEmpty refuses a target or a listed package that adds nothing to the output.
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
		at = cmp.Or(at, first)
		if !c.NamesOnly && slices.Contains(c.Listed, input.Path) && !contributes[input.Path] {
			c.fail(first, optIn+"; opt it in with markers if you can't edit it; or take it out of packages",
				"%s is listed in packages, but yields nothing: it has no exported struct that is tagged", input.Path)
		}
	}
	where := cmp.Or(strings.Join(paths[:min(3, len(paths))], ", "), c.Path)
	switch {
	case c.errors != nil || anyType:
	case c.NamesOnly && !c.asksForNames():
		c.fail(at, "put +"+tags.ModelPackage+"=<prefix> in its doc.go, or remove the target", "the target covers no type: %s asks for no model names", where)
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
