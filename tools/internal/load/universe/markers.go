package universe

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// setting returns what a tag line decides, if a declaration can decide that only once.
func setting(line string) string {
	switch name, value, _ := tags.Split(line); name {
	case "optional", "required":
		return "optional"
	case "default", "listType", "mapType", "structType", tags.ModelPackage:
		return name
	case tags.Gen:
		if value == "true" || value == "false" {
			return name
		}
	}
	return ""
}

// mark returns a declaration's comment with its markers added, in place of lines that contradict them.
func (u *Universe) mark(key string, lines []string) []string {
	added, ok := u.config.Markers[key]
	if !ok {
		// Upstream appends to comments, and types are generated concurrently.
		return slices.Clip(lines)
	}
	u.usedMarker[key] = true
	kept := slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		s := setting(line)
		return s != "" && strings.HasPrefix(strings.TrimSpace(line), "+") && slices.ContainsFunc(added, func(a string) bool { return setting(a) == s })
	})
	return slices.Clip(append(kept, added...))
}

// checkMarkers refuses markers that can have no effect.
func (u *Universe) checkMarkers() error {
	owners := map[string]string{} // the package of each package or type key
	for path := range u.packages {
		owners[path] = path
	}
	for name := range u.types {
		if _, ok := u.config.Markers[name.String()]; ok {
			owners[name.String()] = name.Package
		}
	}
	var errs finding.List
	for key, lines := range u.config.Markers {
		fail := func(remedy, problem string) {
			errs = append(errs, finding.New(finding.Position{}, remedy, "markers: %q %s", key, problem))
		}
		owner, whole := owners[key]
		switch {
		case slices.ContainsFunc(lines, func(l string) bool { return !strings.HasPrefix(l, "+") || strings.ContainsAny(l, "\r\n") }):
			fail(`write one marker per string, such as "+optional"`, "has a line that is not a marker")
		case whole && !u.IsInput(owner) && (!u.Sees(owner) || owner == key || tags.Has(lines, tags.Gen)):
			fail("add the library of "+owner+" to packages", "is in a package that this target doesn't cover")
		case !u.usedMarker[key]:
			fail("write an import path, path.Type or path.Type.Field, with Go's names", "matches nothing that this target uses")
		}
	}
	return errs.Err()
}
