package main

import (
	"os"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/alone"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/compact"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

// compactFile makes a definitions file that compiles faster.
func compactFile(_ struct{}, paths action.Paths) error {
	data, err := os.ReadFile(paths.One("definitions"))
	if err != nil {
		return err
	}
	if data, err = compact.File(data); err != nil {
		return err
	}
	return paths.Write("out", data)
}

// copyIfAlone hands the compiler a definitions file that needs nothing of its package.
func copyIfAlone(_ struct{}, paths action.Paths) error {
	data, err := os.ReadFile(paths.One("definitions"))
	if err != nil {
		return err
	}
	if err := alone.Check(paths.One("definitions"), data); err != nil {
		return err
	}
	return paths.Write("out", data)
}

// compareViolations compares a target's API rule violations with a list.
func compareViolations(s struct{ Fix string }, paths action.Paths) error {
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
