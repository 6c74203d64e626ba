// Command violations is the OpenAPIViolations action: it compares a target's API rule violations with a list.
package main

import (
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

func main() {
	action.Main(map[string]action.Step{"violations": action.With(run)})
}

func run(s struct{ Fix string }, paths action.Paths) error {
	found, err := violations.ReadFound(paths.One("found"))
	if err != nil {
		return err
	}
	known, err := violations.ReadList(paths.One("known"))
	if err != nil {
		return err
	}
	if err := found.Compare(known, s.Fix); err != nil {
		return err
	}
	return paths.Write("out", nil)
}
