// Package check finds what is wrong with a target, while positions are still known. If a target passes,
// the code that upstream wrote for it is valid Go.
package check

import (
	"errors"
	"fmt"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// Options says what is asked of a target.
type Options struct {
	// Listed holds the inputs that must each contribute something.
	Listed []string
	// NamesSuffice accepts a target that has model names but no definitions.
	NamesSuffice bool
	// MayBeEmpty accepts inputs that are tagged and have no struct, which Gazelle can't always tell.
	MayBeEmpty bool
	warnings.Levels
	// CantImport says why the generated file can't import a package. It returns "" if it can.
	CantImport func(importPath string) (reason, remedy string)
	// LacksModelName reports whether nothing gives a type the method that its tag promises. It may be nil.
	LacksModelName func(types.Name) bool
}

type checker struct {
	*target.Target
	Options
	errors, warnings finding.List
	// tooNew holds the fields that need a newer kube-openapi.
	tooNew []target.Field
	// undefined holds the fields that refer to each struct that lacks a definition.
	undefined map[*types.Type][]target.Field
}

// Run returns the warnings to show for a target, or its errors.
func Run(t *target.Target, options Options) (shown Warnings, err error) {
	if err := options.Validate(); err != nil {
		return shown, err
	}
	c := &checker{Target: t, Options: options, undefined: map[*types.Type][]target.Field{}}
	for _, input := range t.Universe.Inputs {
		if input.FirstParty {
			c.warnings = append(c.warnings, readTags(input).Warnings...)
		}
	}
	c.checkNameMarkers()
	for _, s := range t.Structs {
		c.checkStruct(s)
	}
	c.checkUndefined()
	c.checkVersion()
	c.checkFunctionNames()
	c.warnOfNames()
	if c.errors = c.atUsersFields(append(c.errors, t.Errors...)); c.errors == nil {
		c.checkNotEmpty()
	}

	list, fatal := c.Sort(c.warnings)
	shown = Warnings{list, c.Levels}
	switch {
	case c.errors != nil:
		// Show the warnings with the errors: one about a misplaced tag often explains them.
		shown.List = append(shown.List, fatal...)
		return Warnings{}, errors.Join(shown.err(), c.errors)
	case fatal != nil:
		return Warnings{}, c.Refusal(fatal)
	}
	return shown, nil
}

// atUsersFields moves each error about another's field to the user's own that brings it in, where it can be mended.
func (c *checker) atUsersFields(found finding.List) finding.List {
	if found == nil {
		return nil
	}
	via := map[finding.Position]*target.Field{}
	for _, s := range c.Structs {
		for i, f := range s.Fields {
			if !f.FirstParty && via[f.Position] == nil {
				via[f.Position] = s.FirstPartyField(i)
			}
		}
	}
	for i, problem := range found {
		if f := via[problem.At]; f != nil {
			found[i].At, found[i].Message = f.Position, fmt.Sprintf("%s brings in %s: %s", f, problem.At, problem.Message)
			if f.Inlined && target.HidesShape(f.Owner) {
				found[i].Remedy = fmt.Sprintf("%s encodes itself, so put +%s=<its JSON type> above it, or give it %s", f.Owner.Name.Name, tags.Type, giveSchema)
			}
		}
	}
	return found
}

func (c *checker) fail(at universe.Place, remedy, format string, args ...any) {
	c.errors = append(c.errors, finding.New(at.Position, remedy, format, args...))
}
