package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// inputs reads arguments that have a name, a tab, and a path.
func inputs(args []string) (all []manifest.Input) {
	for _, arg := range args {
		name, path, _ := strings.Cut(arg, "\t")
		all = append(all, manifest.Input{Name: name, Path: path})
	}
	return all
}

type shareSettings struct {
	// Labels holds the entries of srcs. The files of the first have the role src0, and so on.
	Labels []string
	Edits  []crdset.Edit
}

// shareCRDs writes each job to a file of its own, since that is KubeCRDEdit's cache key.
func shareCRDs(s shareSettings, paths action.Paths) error {
	var sources []crdset.Source
	for i, label := range s.Labels {
		sources = append(sources, crdset.Source{Label: label, Inputs: inputs(paths[fmt.Sprint("src", i)])})
	}
	crds, found, err := crdset.Read(sources)
	if err != nil {
		return err
	}
	plan, jobs, err := crdset.Share(crds, s.Edits, len(paths["job"]))
	if err != nil {
		return err
	}
	plan.Warnings = found
	for i, path := range paths["job"] {
		err = errors.Join(err, os.WriteFile(path, codec.Encode(&jobs[i]), 0o644))
	}
	return errors.Join(err, paths.Write("plan", codec.Encode(&plan)))
}

type programSettings struct {
	Name string
	Env  []string
}

// program works beside an output, where a sandbox lets it write.
func (s programSettings) program(paths action.Paths, output string) crdset.Program {
	return crdset.Program{Name: s.Name, Path: paths.One("program"), Env: s.Env, Data: inputs(paths["data"]), Parent: filepath.Dir(output)}
}

func editCRDs(s programSettings, paths action.Paths) error {
	job, err := codec.Read[crdset.Job](paths.One("job"))
	if err != nil {
		return err
	}
	result, err := job.Run(s.program(paths, paths.One("result")))
	if err != nil {
		return err
	}
	return paths.Write("result", codec.Encode(&result))
}

type setSettings struct {
	warnings.Levels
	programSettings
	// Folder is where users find the output folder.
	Label, Folder string
	// These are the fields of a crdset.Tool.
	Args     []string
	InFolder string
}

func writeSet(s setSettings, paths action.Paths) error {
	plan, err := codec.Read[crdset.Plan](paths.One("plan"))
	if err = errors.Join(err, s.Validate()); err != nil {
		return err
	}
	var results []crdset.Result
	for _, path := range paths["result"] {
		result, err := codec.Read[crdset.Result](path)
		if err != nil {
			return err
		}
		results = append(results, *result)
	}
	crds, found := plan.Collect(results, s.Label)
	shown, refused := s.Sort(found)
	if shown != nil {
		fmt.Fprintln(os.Stderr, shown)
	}
	if refused != nil {
		return s.Refusal(refused)
	}
	if paths["program"] != nil {
		var log string
		tool := crdset.Tool{Program: s.program(paths, paths.One("folder")), Args: s.Args, InFolder: s.InFolder}
		if crds, log, err = tool.Run(crds); err != nil {
			return err
		} else if log != "" {
			fmt.Fprintln(os.Stderr, log)
		}
	}
	if crds, err = crdset.Check(crds); err != nil {
		return err
	}
	crds = crdset.Placed(crds, s.Folder)
	return errors.Join(crdset.Write(paths.One("folder"), crds), paths.Write("out", manifest.Join(crdset.Texts(crds))), paths.Write("set", codec.Encode(&crds)))
}
