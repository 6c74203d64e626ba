package samples

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// refused is the comment that says that the server must refuse an object. Its value is a part of the message.
const refused = "+openapi:refused"

// partIn returns the value of a +openapi:refused comment, which may be empty.
func partIn(comment string) (part string, found bool) {
	rest, found := strings.CutPrefix(strings.TrimLeft(strings.TrimSpace(comment), "# "), refused)
	return strings.TrimSpace(strings.TrimPrefix(rest, "=")), found && (rest == "" || rest[0] == '=')
}

// expected returns the values of an object's +openapi:refused comments. A value may be empty.
func expected(o manifest.Object) (parts []string) {
	add := func(line string) {
		if part, found := partIn(line); found && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	// The library gives a comment at the margin to the document, which we don't have. No value can hold such a line.
	for line := range strings.Lines(o.Text) {
		if line[0] == '#' {
			add(line)
		}
	}
	for todo := []*yaml.Node{o.Root}; len(todo) > 0; todo = append(todo[1:], todo[0].Content...) {
		for line := range strings.Lines(todo[0].HeadComment + "\n" + todo[0].LineComment + "\n" + todo[0].FootComment) {
			add(line)
		}
	}
	return parts
}

// checkComments refuses a +openapi:refused comment that is malformed or belongs to no object, since a sample that should
// fail would pass.
func checkComments(file manifest.Input, objects []manifest.Object) error {
	data, err := document.ReadText(file.Path, file.Name)
	if err != nil {
		return err
	}
	counted := map[string]bool{}
	for _, o := range objects {
		for _, part := range expected(o) {
			counted[part] = true
		}
	}
	var problems finding.List
	for i, line := range strings.Split(string(data), "\n") {
		before, _, found := strings.Cut(line, refused)
		if !found || !strings.HasSuffix(strings.TrimSpace(before), "#") {
			continue
		}
		at := finding.Position{File: file.Name, Line: i + 1}
		if part, isWellFormed := partIn(line[len(before):]); !isWellFormed {
			problems = append(problems, finding.New(at, "write # "+refused+"=<part of the message>", "this comment is malformed"))
		} else if !counted[part] {
			problems = append(problems, finding.New(at, "put it inside the object that must be refused", "this comment belongs to no object"))
		}
	}
	return problems.Err()
}
