package check

import (
	"fmt"
	"slices"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// checkReference applies the references setting to a field of a struct that refers to another.
func (c *checker) checkReference(from *types.Type, f target.Field) {
	to := f.To
	var why, remedy string
	switch {
	case to.Name.Package == "":
		why, remedy = "an anonymous struct", "declare it as an exported struct"
	case !target.IsExported(to):
		why, remedy = "unexported", "export the type"
	case target.IsGeneric(to):
		why, remedy = "generic", "declare a struct for this instance"
	case c.Struct(to) != nil:
		return
	default:
		if c.References != target.Require {
			f = c.atFirstPartyPlace(from, f)
		}
		if c.References == target.Require || f.FirstParty && !tags.Silences(c.commentsOf(f), "undefined-reference") {
			c.undefined[to] = append(c.undefined[to], f)
		}
		return
	}
	message := fmt.Sprintf("%s refers to %s, which is %s and so never gets a definition", f, target.ShortName(to), why)
	if remedy += ", or " + target.HideField; c.References == target.Include || c.References == target.Require {
		c.fail(f.Place, remedy, "%s", message)
	} else {
		c.warnOfField(f, "no-definition", remedy, "%s", message)
	}
}

// checkUndefined reports each struct that is referred to and not defined, if that is an error or no
// other target can define it.
func (c *checker) checkUndefined() {
	const include = `set references = "include" (--references=include for the command)`
	const tagIt = "tag the type with +" + tags.Gen + "=true, or " + include
	for to, fields := range c.undefined {
		remedy := tagIt
		if c.References == target.Require {
			if !c.Universe.IsInput(to.Name.Package) {
				remedy = fmt.Sprintf("add the library of %s to packages and tag the type, or %s", to.Name.Package, include)
			}
			for _, f := range fields {
				c.fail(f.Place, remedy, "%s refers to %s, which has no definition", f, target.ShortName(to))
			}
			continue
		}
		if tagged, err := upstream.IsTagged(c.Universe.PackageComments(to.Name.Package), &types.Type{Name: to.Name, CommentLines: c.Comment(to)}); tagged || err != nil {
			continue
		}
		if !c.Universe.Place(to).FirstParty {
			if remedy = include; encodesItself(to) != "" {
				continue // a definition would be wrong, as the field's custom-encoding warning says
			}
		}
		others := ""
		if n := len(slices.CompactFunc(slices.Clone(fields), func(a, b target.Field) bool { return a.String() == b.String() })); n > 1 {
			others = fmt.Sprintf(" (%d fields refer to it)", n)
		}
		c.warnOfField(fields[0], "undefined-reference", remedy, "%s refers to %s, which isn't tagged and so has no definition%s", fields[0], target.ShortName(to), others)
	}
}

// warnOfLostEnum finds an enum whose marker upstream doesn't read, since its package is no input.
func (c *checker) warnOfLostEnum(f target.Field) {
	for _, t := range f.Chain {
		if !target.IsNamedString(t) || c.Universe.ReadsComments(t.Name.Package) || c.IsEnum(t) {
			continue
		}
		if isEnum, _ := upstream.IsEnum(c.Comment(t)); isEnum { // a malformed marker is its own target's error
			c.warnOfField(f, "enum-values-lost", `list the enum's package among the inputs, or set references = "link", which also refers to types by their model names`,
				"%s lacks the values of the enum %s, whose package is not an input", f, target.ShortName(t))
		}
	}
}
