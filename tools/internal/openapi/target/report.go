package target

import (
	"slices"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
)

// Report returns upstream's report of API rule violations.
func (t *Target) Report() ([]byte, error) { return upstream.Report(t.types()...) }

// Violations keeps the first-party entries of the report, and places them in the source.
func (t *Target) Violations(report []byte) (found violations.Found, err error) {
	list, err := violations.Parse("report", report)
	if err != nil {
		return found, err
	}
	u := t.Universe
	for _, input := range u.Inputs {
		if input.FirstParty {
			found.Scope = append(found.Scope, input.Path)
		}
	}
	ours := map[types.Name]*types.Type{}
	for _, typ := range t.types() {
		if u.Place(typ).FirstParty {
			ours[typ.Name] = typ
			if !u.IsInput(typ.Name.Package) {
				found.Scope = append(found.Scope, typ.Name.Package+","+typ.Name.Name)
			}
		}
	}
	for _, entry := range list.Entries {
		typ := ours[types.Name{Package: entry.Package, Name: entry.Type}]
		if typ == nil {
			continue
		}
		entry.At = u.Place(typ).Position
		i := slices.IndexFunc(typ.Members, func(m types.Member) bool { return m.Name == entry.Field })
		if i >= 0 && u.Field(typ, i).FirstParty {
			entry.At = u.Field(typ, i).Position
		}
		found.Entries = append(found.Entries, entry)
	}
	return found, nil
}
