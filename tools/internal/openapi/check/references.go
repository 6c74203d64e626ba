package check

import (
	"fmt"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// A reference is a field whose schema points at a struct's definition.
type reference struct {
	from field
	to   *types.Type
}

// checkReference applies the references setting, and reports whether the type must be defined too.
func (c *checker) checkReference(ref reference) (define bool) {
	f, to := ref.from, ref.to
	var why, remedy string
	switch {
	case to.Name.Package == "":
		why, remedy = "an anonymous struct", "declare it as an exported struct"
	case !isExported(to):
		why, remedy = "unexported", "export the type"
	case isGeneric(to):
		why, remedy = "generic", "declare a struct for this instance"
	case c.References == Include:
		return true
	case c.References == Require && !c.defined[to]:
		remedy = fmt.Sprintf("add the library of %s to packages and tag the type", to.Name.Package)
		if c.u.IsInput(to.Name.Package) {
			remedy = "tag the type with +" + tags.Gen + "=true"
		}
		c.fail(f.place, remedy+`, or set references = "include"`, "%s refers to %s, which has no definition", f, shortName(to))
		return false
	default:
		return false
	}
	message := fmt.Sprintf("%s refers to %s, which is %s and so never gets a definition", f, shortName(to), why)
	if remedy += ", or " + hideField; c.References == Include || c.References == Require {
		c.fail(f.place, remedy, "%s", message)
	} else {
		c.warnOfField(f, "no-definition", remedy, "%s", message)
	}
	return false
}
