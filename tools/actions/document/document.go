package main

import (
	"os"
	"path/filepath"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/published"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

// assembling reads the base, lets build make a document of it, and writes that.
func assembling[Settings any](build func(Settings, action.Paths, *document.Base) (document.Object, error)) action.Step {
	return action.With(func(s Settings, paths action.Paths) error {
		base, err := document.ReadBase(paths.One("base"))
		if err != nil {
			return err
		}
		root, err := build(s, paths, base)
		if err != nil {
			return err
		}
		for _, out := range paths["out"] {
			data, err := document.Render(root, out)
			if styled, ok := any(s).(definitionsSettings); ok && styled.UpstreamStyle && filepath.Ext(out) == ".json" {
				data, err = base.RenderAsUpstream(root)
			}
			if err != nil {
				return err
			}
			if err := os.WriteFile(out, data, 0o644); err != nil {
				return err
			}
		}
		return nil
	})
}

func read(path string) (document.Object, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return document.Decode(data)
}

type definitionsSettings struct {
	document.Options
	Libraries []string
}

func fromDefinitions(s definitionsSettings, paths action.Paths, base *document.Base) (document.Object, error) {
	var libraries []document.Library
	for i, path := range paths["dump"] {
		schemas, err := read(path)
		if err != nil {
			return nil, err
		}
		libraries = append(libraries, document.Library{Name: s.Libraries[i], Schemas: schemas})
	}
	var apimachinery document.Object
	var err error
	if s.Paths {
		if apimachinery, err = read(paths.One("apimachinery")); err != nil {
			return nil, err
		}
	}
	if libraries, err = published.Libraries(libraries, paths["crds"], apimachinery, s.Options); err != nil {
		return nil, err
	}
	return document.FromDefinitions(libraries, base, s.Options)
}

func fromScan(_ struct{}, paths action.Paths, base *document.Base) (document.Object, error) {
	scanned, err := read(paths.One("scanned"))
	if err != nil {
		return nil, err
	}
	return document.FromScan(scanned, base)
}

// baseOnly hands go-swagger's scanner the base as JSON, so that annotations can name what is in it.
func baseOnly(_ struct{}, _ action.Paths, base *document.Base) (document.Object, error) {
	return base.ForScanner()
}
