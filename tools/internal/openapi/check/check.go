// Package check decides what a target defines, and finds what is wrong with it while positions are
// still known. What passes becomes a model, from which upstream's generator writes valid Go.
package check

import (
	"cmp"
	"errors"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// References says what becomes of a type that is referred to but not covered.
type References string

// The values of the references attribute.
const (
	Allow   References = "allow"
	Link    References = "link"
	Include References = "include"
	Require References = "require"
)

// Config describes one target.
type Config struct {
	Source universe.Source
	// Path is the package that gets the definitions. Name may be empty if it is an input or has no files.
	Path, Name string
	// Inputs are the covered packages. Each of those in Listed must contribute something.
	Inputs, Listed []string
	// ModelNames holds the inputs that get a model-name file if they ask for one.
	ModelNames []string
	// NamesOnly leaves out the definitions.
	NamesOnly bool
	// NamesSuffice accepts a target that has model names but no definitions.
	NamesSuffice bool
	References   References
	Markers      map[string][]string
	Strict       bool
	// CantImport says why the generated file can't import a package. It returns "" if it can.
	CantImport func(importPath string) (reason, remedy string)
}

// Result is a target that passed.
type Result struct {
	Model    *model.Model
	Universe *universe.Universe
	Warnings finding.List
}

type checker struct {
	Config
	u         *universe.Universe
	model     *model.Model
	defined   map[*types.Type]bool
	named     map[*types.Type]bool
	errors    finding.List
	warnings  finding.List
	overLimit bool
}

// Run loads and checks a target.
func Run(config Config) (*Result, error) {
	u, err := universe.Load(universe.Config{
		Source: config.Source, Inputs: config.Inputs, Markers: config.Markers,
		SeeAll: config.References == Link || config.References == Include,
	})
	if err != nil {
		return nil, err
	}
	c := &checker{
		Config: config, u: u, defined: map[*types.Type]bool{}, named: map[*types.Type]bool{},
		model: &model.Model{Path: config.Path, Enums: map[*types.Type][]*types.Type{}},
	}
	for _, input := range u.Inputs {
		if input.Path == c.Path {
			c.Name = cmp.Or(c.Name, input.Name)
		}
		if input.FirstParty {
			c.warnings = append(c.warnings, input.Tags.Warnings...)
		}
		c.checkResolved(input)
		if slices.Contains(c.ModelNames, input.Path) {
			c.addModelNames(input)
		}
	}
	c.checkNameMarkers()
	c.model.Name = cmp.Or(c.Name, packageName(c.Path))
	if !c.NamesOnly {
		c.define()
	}
	c.checkYield()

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
	return &Result{c.model, u, c.warnings}, nil
}

func (c *checker) fail(at universe.Place, remedy, format string, args ...any) {
	c.errors = append(c.errors, finding.New(at.Position, remedy, format, args...))
}

// checkResolved refuses a tagged type that may be a struct: upstream would leave it out in silence.
func (c *checker) checkResolved(input *universe.Input) {
	for _, t := range input.Types {
		if t.Kind != types.Alias || t.Underlying.Kind != universe.Invalid || !isExported(t) {
			continue
		}
		if !c.NamesOnly && tags.Covered(c.u.PackageComments(input.Path), t.CommentLines) || slices.Contains(c.ModelNames, input.Path) && c.modelPrefix(t) != "" {
			reason, remedy := c.u.Explain(c.u.Place(t))
			c.fail(c.u.Place(t), remedy, "the type %s doesn't resolve: %s", t.Name.Name, reason)
		}
	}
}

// define checks the tagged structs and, under Include, all that they refer to.
func (c *checker) define() {
	add := func(t *types.Type) {
		if !c.defined[t] {
			c.defined[t] = true
			c.model.Types = append(c.model.Types, t)
		}
	}
	for _, t := range c.u.Tagged {
		add(t)
	}
	for i := 0; i < len(c.model.Types); i++ {
		t := c.model.Types[i]
		for _, ref := range c.checkStruct(t) {
			// An unexported struct gets a function that nothing calls, so its references don't count.
			if isExported(t) && c.checkReference(ref) {
				add(ref.to)
			}
		}
	}
	slices.SortFunc(c.model.Types, func(a, b *types.Type) int { return cmp.Compare(a.Name.String(), b.Name.String()) })
	c.checkFunctionNames()
	c.warnOfNames()
	for t, named := range c.named {
		if named {
			giveModelNameMethod(t)
		}
	}
}

// checkYield refuses a target or a listed package that adds nothing to the output.
func (c *checker) checkYield() {
	const optIn = "put +" + tags.Gen + "=true in its doc.go, or directly above a struct"
	yields := map[string]bool{}
	for _, t := range c.model.Types {
		yields[t.Name.Package] = yields[t.Name.Package] || isExported(t)
	}
	anyType := slices.ContainsFunc(c.model.Types, isExported)
	for enum, constants := range c.model.Enums {
		for _, t := range append(slices.Clip(constants), enum) {
			yields[t.Name.Package] = true
		}
	}
	var paths []string
	var at universe.Place
	anyName := false
	for _, input := range c.u.Inputs {
		paths = append(paths, input.Path)
		anyName = anyName || input.Tags.ModelNames
		var first universe.Place
		if len(input.Types) > 0 {
			first = c.u.Place(input.Types[0])
		} else {
			first.File, first.Line = input.FirstFile, min(1, len(input.FirstFile))
		}
		at = cmp.Or(at, first)
		if !c.NamesOnly && slices.Contains(c.Listed, input.Path) && !yields[input.Path] {
			c.fail(first, optIn+"; opt it in with markers if you can't edit it; or take it out of packages",
				"%s is listed in packages, but yields nothing: it has no exported struct that is tagged", input.Path)
		}
	}
	where := cmp.Or(strings.Join(paths[:min(3, len(paths))], ", "), c.Path)
	switch {
	case c.errors != nil:
	case c.NamesOnly && !anyName:
		c.fail(at, "put +"+tags.ModelPackage+"=<prefix> in its doc.go, or remove the target", "the target covers no type: %s asks for no model names", where)
	case !c.NamesOnly && !anyType && (!c.NamesSuffice || !anyName):
		c.fail(at, optIn, "the target covers no type: no exported struct is tagged in %s", where)
	}
}

var notInIdentifier = regexp.MustCompile(`[^\pL\p{Nd}_]`)

// packageName names a package that has no files after its folder.
func packageName(importPath string) string {
	name := notInIdentifier.ReplaceAllString(path.Base(importPath), "_")
	if !token.IsIdentifier(name) || name == "_" {
		name = "_" + name
	}
	return name
}
