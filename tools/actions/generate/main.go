// Command generate is the OpenAPICheck, OpenAPIGen, OpenAPICompact and OpenAPIViolations actions.
package main

import (
	"os"
	"runtime/debug"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/compact"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/emit"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

func main() {
	debug.SetGCPercent(200)
	action.Main(map[string]action.Step{
		"check":      action.With(checkTarget),
		"compact":    action.With(compactDefinitions),
		"generate":   action.With(generateFiles),
		"violations": action.With(compareViolations),
	})
}

func generateFiles(s struct{ Year string }, paths action.Paths) error {
	header, err := emit.Header(paths.One("header"), s.Year)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(paths.One("model"))
	if err != nil {
		return err
	}
	m, err := model.Decode(data)
	if err != nil {
		return err
	}
	if paths["definitions"] != nil {
		if data, err = emit.Definitions(m, header); err != nil {
			return err
		}
		if err := paths.Write("definitions", data); err != nil {
			return err
		}
	}
	if paths["model_names"] == nil {
		return nil
	}
	// Bazel fixes the outputs before it is known whether the package asks for names.
	names := model.Names{Path: m.Path, Name: m.Name}
	if len(m.ModelNames) > 0 {
		names = m.ModelNames[0]
	}
	if data, err = emit.ModelNames(names, header); err != nil {
		return err
	}
	return paths.Write("model_names", data)
}

func compactDefinitions(_ struct{}, paths action.Paths) error {
	data, err := os.ReadFile(paths.One("definitions"))
	if err != nil {
		return err
	}
	if data, err = compact.File(data); err != nil {
		return err
	}
	return paths.Write("out", data)
}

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
