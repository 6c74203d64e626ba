package universe

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/reach"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// Explain says why a declaration didn't resolve. It uses the first of these places that has a type error.
func (u *Universe) Explain(places ...Place) (reason, remedy string) {
	for _, place := range places {
		if reason = u.typeErrors[place.Position]; reason == "" {
			continue
		}
		name, undefined := strings.CutPrefix(reason, "undefined: ")
		_, isQualifier := place.file.index.Resolved[name]
		var imports []string
		for _, imp := range place.file.index.Missing {
			if imp.MayBeCalled(name) {
				imports = []string{imp.Path}
				break
			}
			if imp.Name == "." || imp.Name == "" && isQualifier {
				imports = append(imports, imp.Path)
			}
		}
		switch {
		case undefined && name == "C":
			return "it is a C type", "use a Go type in the API"
		case undefined && imports != nil:
			return "the import " + strings.Join(imports, " or ") + " was not found", "add it to deps by running Gazelle, or to go.mod with go get"
		case undefined && u.isDropped(place.file, name):
			return "it depends on " + name + ", and functions and most variables are not read",
				"write the value as a constant, or give the variable an explicit array type"
		}
		if place != places[0] {
			reason += " (" + place.String() + ")"
		}
		return reason, "fix the declaration; files with the !" + source.BuildTag + " constraint are not read"
	}
	return "it depends on a declaration with an error", "fix the package so that it compiles"
}

// isDropped reports whether a name or qualifier.name is declared, but left out of its summary.
func (u *Universe) isDropped(f *file, name string) bool {
	qualifier, rest, qualified := strings.Cut(name, ".")
	if !qualified {
		return slices.Contains(f.pkg.Values, name)
	}
	return slices.ContainsFunc(f.index.Resolved[qualifier], func(imp reach.Import) bool { return slices.Contains(u.packages[imp.Path].Values, rest) })
}
