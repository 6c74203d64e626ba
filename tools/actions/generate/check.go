package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/check"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/emit"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

type checkSettings struct {
	ImportPath                       string
	Packages                         []string
	HasSrcs, Definitions, ModelNames bool
	References                       check.References
	Markers                          map[string][]string
	Strict                           bool
}

func checkTarget(s checkSettings, paths action.Paths) error {
	stdlib, err := zip.OpenReader(paths.One("stdlib"))
	if err != nil {
		return err
	}
	defer func() { _ = stdlib.Close() }()
	source := newSummaries(paths["summary"], &stdlib.Reader)

	config := check.Config{
		Source: source.read, Path: s.ImportPath, Inputs: slices.Clone(s.Packages), Listed: s.Packages,
		NamesOnly: !s.Definitions, References: s.References, Markers: s.Markers, Strict: s.Strict,
		CantImport: func(importPath string) (reason, remedy string) {
			if slices.Contains(paths["importable"], importPath) || source.stdlib[importPath] != nil {
				return "", ""
			}
			return "it is not among the target's deps", "add its library to deps, with a # keep comment"
		},
	}
	if s.HasSrcs {
		config.Inputs = append(config.Inputs, s.ImportPath)
	}
	if s.ModelNames {
		config.ModelNames = []string{s.ImportPath}
	}
	result, err := check.Run(config)
	if err != nil {
		return err
	}
	if result.Warnings != nil {
		fmt.Fprintln(os.Stderr, result.Warnings)
	}

	encoded, err := result.Model.Encode()
	if err != nil {
		return err
	}
	report, err := emit.Report(result.Model.Types)
	if err != nil {
		return err
	}
	found, err := locate(report, result)
	if err != nil {
		return err
	}
	return errors.Join(paths.Write("model", encoded), paths.Write("report", report), paths.Write("found", found))
}

// locate places the report's first-party violations in the source.
func locate(report []byte, result *check.Result) ([]byte, error) {
	all, err := violations.Parse("report", report)
	if err != nil {
		return nil, err
	}
	return json.Marshal(check.Violations(result, all))
}

// summaries finds the summary of an import path.
type summaries struct {
	paths  map[string]string
	stdlib map[string]*zip.File
}

// newSummaries takes arguments of the form importpath=file. The first for an import path wins.
func newSummaries(args []string, stdlib *zip.Reader) summaries {
	s := summaries{map[string]string{}, map[string]*zip.File{}}
	for _, arg := range slices.Backward(args) {
		importPath, file, _ := strings.Cut(arg, "=")
		s.paths[importPath] = file
	}
	for _, f := range stdlib.File {
		s.stdlib[f.Name] = f
	}
	return s
}

func (s summaries) read(importPath string) (*summary.Package, error) {
	var file io.ReadCloser
	var err error
	if entry := s.stdlib[importPath]; entry != nil {
		file, err = entry.Open()
	} else if path := s.paths[importPath]; path != "" {
		file, err = os.Open(path)
	} else {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return summary.Decode(file)
}
