package target

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// addedMarkers applies the markers attribute.
type addedMarkers struct {
	lines map[string][]string
	// used holds the declaration that each key has matched.
	used map[string]universe.Declaration
}

// setting returns one name for all markers that contradict each other, such as +optional and +required.
// It returns "" for any other line.
func setting(line string) string {
	if !marker.Is(line) {
		return ""
	}
	switch name, value, _ := tags.Split(upstream.Plain(line)); name {
	case "optional", "required":
		return "optional"
	case "default", "listType", "mapType", "structType", tags.ModelPackage, tags.Type, tags.Format:
		return name
	case tags.Gen:
		if value == "true" || value == "false" {
			return name
		}
	}
	return ""
}

// apply returns a declaration's comment with its markers added, in place of lines that contradict them.
func (a addedMarkers) apply(d universe.Declaration, lines []string) []string {
	if len(a.lines) == 0 {
		return lines
	}
	added, ok := a.lines[d.String()]
	if !ok {
		return lines
	}
	a.used[d.String()] = d
	kept := slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		s := setting(line)
		return s != "" && slices.ContainsFunc(added, func(a string) bool { return setting(a) == s })
	})
	return append(kept, added...)
}

// check refuses markers that can have no effect.
func (a addedMarkers) check(u *universe.Universe) error {
	var errs finding.List
	for key, lines := range a.lines {
		fail := func(remedy, problem string) {
			errs = append(errs, finding.New(finding.Position{}, remedy, "markers: %q %s", key, problem))
		}
		if u.Package(key) != nil {
			u.PackageComments(key) // calls apply, which marks the key as used
		}
		d, used := a.used[key]
		switch {
		case slices.ContainsFunc(lines, func(l string) bool { return !strings.HasPrefix(l, "+") || strings.ContainsAny(l, "\r\n") }):
			fail(`write one marker per string, such as "+optional"`, "has a line that is not a marker")
		case !used:
			fail("write an import path, path.Type or path.Type.Field, with Go's names", "matches nothing that this target uses")
		case d.Field == "" && !u.IsInput(d.Package) && (!u.ReadsComments(d.Package) || d.Type == "" || tags.Has(lines, tags.Gen)):
			fail("add the library of "+d.Package+" to packages", "is in a package that this target doesn't cover")
		}
	}
	return errs.Err()
}
