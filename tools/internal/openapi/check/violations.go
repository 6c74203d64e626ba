package check

import (
	"slices"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
)

// Violations keeps the first-party entries of a target's report, and places them in the source.
func Violations(result *Result, report []violations.Entry) violations.Found {
	u := result.Universe
	var found violations.Found
	for _, input := range u.Inputs {
		if input.FirstParty {
			found.Scope = append(found.Scope, input.Path)
		}
	}
	ours := map[types.Name]*types.Type{}
	for _, t := range result.Model.Types {
		if u.Place(t).FirstParty {
			ours[t.Name] = t
			if !u.IsInput(t.Name.Package) {
				found.Scope = append(found.Scope, t.Name.Package+","+t.Name.Name)
			}
		}
	}
	for _, entry := range report {
		t := ours[types.Name{Package: entry.Package, Name: entry.Type}]
		if t == nil {
			continue
		}
		entry.At = u.Place(t).Position
		i := slices.IndexFunc(t.Members, func(m types.Member) bool { return m.Name == entry.Field })
		if i >= 0 && u.Field(t, i).FirstParty {
			entry.At = u.Field(t, i).Position
		}
		found.Entries = append(found.Entries, entry)
	}
	return found
}
