package main

import (
	"path/filepath"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/samples"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/reference"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

func writeReference(s struct{ Title string }, paths action.Paths) error {
	a, err := api.Read(paths["src"]...)
	if err != nil {
		return err
	}
	examples, err := samples.Examples(a, paths["sample"]...)
	if err != nil {
		return err
	}
	page, err := reference.Render(a, reference.Options{Title: s.Title, AsHTML: filepath.Ext(paths.One("out")) == ".html", Samples: examples})
	if err != nil {
		return err
	}
	return paths.Write("out", page)
}
