// Package reference renders an API for people to read, as Markdown or as one HTML page.
//
// Both formats show the same page, whose model is in this file. The HTML is whole without its scripts,
// which are in web. They read all that they need from it.
package reference

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
)

// Options are api_reference's attributes.
type Options struct {
	Title  string
	AsHTML bool
	// Samples holds the examples of kinds, by the ID of each. A kind without one gets one that is made up.
	Samples map[string][]manifest.Object
}

// Render returns the reference.
func Render(a *api.API, o Options) ([]byte, error) {
	p, err := newPage(a, o)
	if err != nil {
		return nil, err
	} else if o.AsHTML {
		return p.html()
	}
	return p.markdown(), nil
}

// A page is what both formats show.
type page struct {
	Title  string
	Groups []*group
	// sections holds the section of each type, by its schema.
	sections map[*api.Schema]*section
}

// A group is one version of an API group, or the operations that belong to no kind.
type group struct {
	ID, Name string
	// The contents name the sections in Listed, which are kinds or lists of operations, and not those in Types.
	Listed, Types []*section
}

// A section is a kind, a named type, the operations that have one tag, or parameters that operations share.
// Its field has its own name, description and rules.
type section struct {
	field
	IsKind bool
	// Version is as in apiVersion, or is the type's package.
	Version string
	// Standing orders a kind's versions in search results.
	Standing standing
	Tags     []string
	Warnings []string
	Examples []example
	// Versions links to the kind's other versions, and UsedBy to the sections that refer to this one.
	Versions, UsedBy []link
	Operations       []*field
	// PacksOperations is true if the operations are an API server's, which are many and much alike. The HTML shows them collapsed.
	PacksOperations bool
}

type link struct{ Text, ID string }

// A field is also an operation, whose fields are its parameters, its body and its responses.
type field struct {
	ID, Name string
	// Method is set only for an operation, whose name is its path.
	Method      string
	Description prose
	// Before is as in "list of ". Type follows it, and has an ID only if it has a section.
	Before string
	Type   link
	// Note follows the type, as "in query" does.
	Note     string
	Required bool
	Facts    []fact
	Fields   []*field
}

type example struct{ Caption, Text string }

var notInAnchor = regexp.MustCompile(`[^A-Za-z0-9_.-]`)

// anchor depends only on names, so that links outlive changes to the API.
func anchor(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return notInAnchor.ReplaceAllStringFunc(strings.Join(parts, "."), func(char string) string { return fmt.Sprintf("~%x", char) })
}

// step is a name as one step of an anchor, where dots part the steps.
func step(name string) string { return strings.ReplaceAll(anchor(name), ".", "~2e") }
