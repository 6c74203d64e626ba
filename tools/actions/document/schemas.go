package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/jsonschema"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

type schemasSettings struct {
	APIVersions map[string]string
	Label       string
}

func writeSchemas(s schemasSettings, paths action.Paths) error {
	a, err := api.Read(paths["src"]...)
	if err != nil {
		return err
	}
	files, err := jsonschema.Files(a, s.APIVersions, s.Label)
	if err != nil {
		return err
	}
	for name, data := range files {
		path := filepath.Join(paths.One("out"), name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
	return nil
}
