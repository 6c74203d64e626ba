package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/header"
)

type stageSettings struct {
	checks.Target
	// Year replaces YEAR in the header. IsGo is true if that must be a Go comment.
	Year string
	IsGo bool
	// Far is for the stubs that this step makes itself.
	Far reduceSettings
}

// stageJobs writes each job to a file of its own, since that is KubeGen's cache key, and the rest of each plan to another.
func stageJobs(s stageSettings, paths action.Paths) error {
	stdlib := &zip.Reader{}
	if paths["stdlib"] != nil {
		archive, err := zip.OpenReader(paths.One("stdlib"))
		if err != nil {
			return err
		}
		defer func() { _ = archive.Close() }()
		stdlib = &archive.Reader
	}
	if err := s.readFiles(paths); err != nil {
		return err
	}
	plans, err := s.Plans(s.withFar(source.NewStore[stub.Package](paths["stub"], stdlib).Package, paths["far"]))
	if err != nil {
		return err
	}
	for i, path := range paths["job"] {
		err = errors.Join(err, os.WriteFile(path, codec.Encode(&plans[i].Job), 0o644))
		plans[i].Job = runner.Job{}
		err = errors.Join(err, os.WriteFile(paths["plan"][i], codec.Encode(&plans[i]), 0o644))
	}
	return err
}

// withFar adds the packages that are given as sources, in arguments of the form importpath,alias=file. Each is read only if it is asked for.
func (s stageSettings) withFar(ready stage.Source, args []string) stage.Source {
	files := map[string][]string{}
	for _, arg := range args {
		importPaths, file, _ := strings.Cut(arg, "=")
		for importPath := range strings.SplitSeq(importPaths, ",") {
			files[importPath] = append(files[importPath], file)
		}
	}
	settings := sync.OnceValues(func() (_ reduceSettings, err error) {
		s.Far.ToolTags, err = toolTags(s.Far)
		return s.Far, err
	})
	return func(importPath string) (*stub.Package, error) {
		if p, err := ready(importPath); p != nil || err != nil || files[importPath] == nil {
			return p, err
		}
		far, err := settings()
		if err != nil {
			return nil, err
		}
		return makeStub(far, files[importPath])
	}
}

// readFiles reads the known markers, the header and each run's data. The last two have a path in the workspace, a tab, and the path to read.
func (s *stageSettings) readFiles(paths action.Paths) error {
	if name, path, found := strings.Cut(paths.One("header"), "\t"); found {
		read := header.ReadText
		if s.IsGo {
			read = header.Read
		}
		text, err := read(path, s.Year)
		if err != nil {
			return err
		}
		s.Header = stage.File{Name: name, Text: strings.ReplaceAll(string(text), "\r\n", "\n")}
	}
	if path := paths.One("markers"); path != "" {
		known, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		s.Runs[0].KnownMarkers = string(known)
	}
	for i := range s.Runs {
		for _, arg := range paths[fmt.Sprint("data", i)] {
			name, path, _ := strings.Cut(arg, "\t")
			text, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			s.Runs[i].Data = append(s.Runs[i].Data, stage.File{Name: name, Text: string(text)})
		}
	}
	return nil
}
