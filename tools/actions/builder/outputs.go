package main

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/clients"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/definitions"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/libraries"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

func writeAll(paths, texts []string) (err error) {
	for i, path := range paths {
		err = errors.Join(err, os.WriteFile(path, []byte(texts[i]), 0o644))
	}
	return err
}

// writeLibrary writes the file of each generator of a go_kube_library. Unforeseen holds the indexes of those whose
// imports the rule doesn't know itself.
func writeLibrary(s struct{ Unforeseen []int }, j *jobs, paths action.Paths) (err error) {
	var texts []string
	for i := range j.plans {
		texts = append(texts, j.plans[i].GoFile(j.results[i], j.plans[i].File, j.plans[i].ImportPath()))
	}
	for _, i := range s.Unforeseen {
		err = errors.Join(err, diagnose.Imports(&j.plans[i], texts[i], paths["importable"]))
	}
	return errors.Join(err, writeAll(paths["out"], texts))
}

type fileSettings struct {
	// Outs holds the paths in the output folder of the outputs, unless that folder is the output.
	Outs      []string
	Libraries libraries.Config
}

// writeFiles writes the outputs of a go_generated_files or go_kube_clients.
func writeFiles(s fileSettings, j *jobs, paths action.Paths) error {
	var files []stage.File
	for i, result := range j.results {
		if !clients.IsOnlyAsked(&j.plans[i]) {
			files = append(files, result.Files...)
		}
	}
	generated := map[string][]string{}
	for _, arg := range paths["generated"] {
		importPath, path, _ := strings.Cut(arg, "=")
		generated[importPath] = append(generated[importPath], path)
	}
	if err := clients.CheckRegistration(j.plans, generated); err != nil {
		return err
	}
	if paths["merged"] != nil {
		if err := libraries.CheckUnlisted(files, j.plans[0].InWorkspace(j.plans[0].Job.Output), paths["unlisted"]); err != nil {
			return err
		}
		merged, found, err := s.Libraries.Merge(files)
		if j.warnings = append(j.warnings, found...); err != nil {
			return err
		}
		if err := writeAll(paths["merged"], merged); err != nil {
			return err
		}
	}
	if paths["folder"] != nil {
		return runner.Write(paths.One("folder"), files)
	}
	texts, err := diagnose.Listed(&j.plans[0], j.results[0], s.Outs)
	if err != nil {
		return err
	}
	return writeAll(paths["out"], texts)
}

// writeManifests writes the outputs of a kube_crds, kube_rbac or kube_webhooks. Version is controller-gen's, if the user gives it.
func writeManifests(s struct{ Version string }, j *jobs, paths action.Paths) error {
	if path := paths.One("metadata"); path != "" && s.Version == "" {
		var module struct{ PURL string }
		data, err := os.ReadFile(path)
		if err = errors.Join(err, json.Unmarshal(data, &module)); err != nil {
			return err
		}
		s.Version = manifests.VersionIn(module.PURL)
	}
	files, err := manifests.Files(j.plans, j.results, s.Version)
	if err == nil && paths["folder"] != nil {
		err = runner.Write(paths.One("folder"), files)
	}
	// Each job's CRDs are judged apart, so that an edit to one group judges no other.
	for i, path := range paths["part"] {
		own := slices.DeleteFunc(slices.Clone(files), func(f stage.File) bool { _, wrote := j.results[i].File(f.Name); return !wrote })
		err = errors.Join(err, os.WriteFile(path, codec.Encode(&own), 0o644))
	}
	if err != nil {
		return err
	}
	return paths.Write("out", manifests.Join(files))
}

// writeDefinitions writes the outputs of a go_openapi_library under engine=upstream.
func writeDefinitions(_ struct{}, j *jobs, paths action.Paths) error {
	out, err := definitions.Read(&j.plans[0], j.results[0])
	if err != nil {
		return err
	}
	found, err := json.Marshal(out.Found)
	for role, text := range map[string]string{"definitions": out.Definitions, "model_names": out.ModelNames, "report": out.Report, "found": string(found)} {
		err = errors.Join(err, writeAll(paths[role], []string{text}))
	}
	return err
}
