package clients

import (
	"cmp"
	"fmt"
	"go/token"
	"path"
	"strings"
	"unicode"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// ExplainGroups returns an error for each group whose first word is no Go name. client-gen then fails to format its own output.
func ExplainGroups(plan *job.Plan, result *runner.Result) error {
	if !strings.Contains(result.Log, "unable to format") {
		return nil
	}
	x := diagnose.NewIndex(plan)
	var problems finding.List
	for _, api := range plan.Inputs {
		markers := x.DocMarkers(api)
		group := cmp.Or(append(markers.Values("+groupName="), path.Base(path.Dir(api)))...)
		first, _, _ := strings.Cut(group, ".")
		at, remedy, message := x.Marker(api, "+groupName"), "add +groupGoName=%s to the package's doc.go", "the client is named after the group's first word, and %s is no Go name"
		if given := markers.Values("+groupGoName="); given != nil {
			first, at, remedy, message = given[0], x.Marker(api, "+groupGoName"), "write +groupGoName=%s", "the client is named after +groupGoName, and %s is no Go name"
		}
		if token.IsIdentifier(strings.ToUpper(first)) {
			continue
		}
		name := ""
		for _, word := range strings.FieldsFunc(first, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
		if !token.IsIdentifier(name) {
			name = "Group" + name
		}
		problems = append(problems, finding.New(at, fmt.Sprintf(remedy, name), message, first))
	}
	return problems.Err()
}
