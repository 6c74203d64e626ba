package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/check"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

type settings struct {
	ImportPath                       string
	Packages                         []string
	HasSrcs, Definitions, ModelNames bool
	References                       target.References
	Markers                          map[string][]string
	// TypesOnly holds those of Packages that are given as a go_openapi_types.
	TypesOnly []string
	warnings.Levels
}

func checkTypes(s settings, paths action.Paths) error {
	stdlib, err := zip.OpenReader(paths.One("stdlib"))
	if err != nil {
		return err
	}
	defer func() { _ = stdlib.Close() }()
	store := source.NewStore[summary.Package](paths["summary"], &stdlib.Reader)

	config := target.Config{
		Source: store.Package, Path: s.ImportPath, Inputs: slices.Clone(s.Packages),
		NamesOnly: !s.Definitions, References: s.References, Markers: s.Markers,
	}
	if s.HasSrcs {
		config.Inputs = append(config.Inputs, s.ImportPath)
	}
	if s.ModelNames {
		config.ModelNames = []string{s.ImportPath}
	}
	t, err := target.Load(config)
	if err != nil {
		return err
	}
	shown, err := check.Run(t, check.Options{
		Listed: s.Packages, Levels: s.Levels, MayBeEmpty: true,
		CantImport: func(importPath string) (reason, remedy string) {
			if slices.Contains(paths["importable"], importPath) || store.IsStdlib(importPath) {
				return "", ""
			}
			if slices.Contains(s.TypesOnly, importPath) {
				return "that package imports this one: an import cycle", "write the definitions into a package that no input imports"
			}
			return "it is not among the target's deps", "add its library to deps, with a # keep comment"
		},
	})
	if err != nil {
		return err
	}
	if shown.List != nil {
		fmt.Fprintln(os.Stderr, shown.Summary())
	}
	return write(t, paths)
}

func write(t *target.Target, paths action.Paths) error {
	m, err := t.Model()
	if err != nil {
		return err
	}
	report, err := t.Report()
	if err != nil {
		return err
	}
	found, err := t.Violations(report)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(found)
	return errors.Join(err, paths.Write("model", codec.Encode(m)), paths.Write("report", report), paths.Write("found", encoded))
}
