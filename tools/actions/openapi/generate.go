package main

import (
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/emit"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

func generate(s struct{ Year string }, paths action.Paths) error {
	header, err := emit.Header(paths.One("header"), s.Year)
	if err != nil {
		return err
	}
	m, err := codec.Read[model.Model](paths.One("model"))
	if err != nil {
		return err
	}
	var data []byte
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
	names := model.Names{Name: m.Name}
	if len(m.ModelNames) > 0 {
		names = m.ModelNames[0]
	}
	if data, err = emit.ModelNames(names, header); err != nil {
		return err
	}
	return paths.Write("model_names", data)
}
