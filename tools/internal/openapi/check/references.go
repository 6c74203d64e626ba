package check

import (
	"fmt"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// checkReference applies the references setting to a field that refers to a struct.
func (c *checker) checkReference(f target.Field) {
	to := f.To
	var why, remedy string
	switch {
	case to.Name.Package == "":
		why, remedy = "an anonymous struct", "declare it as an exported struct"
	case !target.IsExported(to):
		why, remedy = "unexported", "export the type"
	case target.IsGeneric(to):
		why, remedy = "generic", "declare a struct for this instance"
	case c.References == target.Require && c.Struct(to) == nil:
		remedy = fmt.Sprintf("add the library of %s to packages and tag the type", to.Name.Package)
		if c.Universe.IsInput(to.Name.Package) {
			remedy = "tag the type with +" + tags.Gen + "=true"
		}
		c.fail(f.Place, remedy+`, or set references = "include"`, "%s refers to %s, which has no definition", f, target.ShortName(to))
		return
	default:
		return
	}
	message := fmt.Sprintf("%s refers to %s, which is %s and so never gets a definition", f, target.ShortName(to), why)
	if remedy += ", or " + target.HideField; c.References == target.Include || c.References == target.Require {
		c.fail(f.Place, remedy, "%s", message)
	} else {
		c.warnOfField(f, "no-definition", remedy, "%s", message)
	}
}
