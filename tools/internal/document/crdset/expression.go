package crdset

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// token matches a string, a comment, or a word with the dot or $ before it and the bracket after it.
var token = regexp.MustCompile(`"(?:[^"\\]|\\[^(])*"|#[^\n]*|strenv\(\w+\)|[.$]?[\w-]+\(?`)

// guarded returns the expression to run on a CRD, or an error where yq would give another result than in a Makefile, and say nothing.
func (e Edit) guarded(c CRD, env []string) (expression string, err error) {
	expression = token.ReplaceAllStringFunc(e.Expression, func(text string) string {
		operator, argument, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
		switch {
		case text == "envsubst":
			return "envsubst(nu)" // which fails on a variable that isn't set
		case operator == "strenv" && !slices.ContainsFunc(env, func(variable string) bool { return strings.HasPrefix(variable, argument+"=") }):
			err = fmt.Errorf("it reads the variable %s, and a build passes on none of yours\n  set it in the rule's env", argument)
		case c.WasBundled && slices.Contains([]string{"di", "documentIndex", "document_index"}, text):
			err = errors.New("it counts the documents of a bundle, but yq gets one CRD at a time\n  choose the CRD with the glob, or by .metadata.name")
		}
		return text
	})
	return expression, err
}

// isLayout is true of the expression that only has yq lay a file out.
func (e Edit) isLayout() bool { return strings.TrimSpace(e.Expression) == "." }

func (e Edit) comments() (lines []string) {
	for _, text := range token.FindAllString(e.Expression, -1) {
		if comment, isComment := strings.CutPrefix(text, "#"); isComment {
			lines = append(lines, strings.TrimSpace(comment))
		}
	}
	return lines
}
