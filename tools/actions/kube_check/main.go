// Command kube_check is the KubeCheck action: from the results of a target's jobs to its outputs, or to
// errors with real lines.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/clients"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/definitions"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/helpers"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

func main() {
	action.Main(map[string]action.Step{
		"helpers": step(checkHelpers), "manifests": step(checkManifests), "clients": step(checkClients), "definitions": step(checkDefinitions),
	})
}

func step[Settings any](check func(Settings, []runner.Plan, []runner.Result, action.Paths) error) action.Step {
	return action.With(func(s Settings, paths action.Paths) error {
		plans, err := codec.Read[[]runner.Plan](paths.One("plans"))
		if err != nil {
			return err
		}
		var results []runner.Result
		var warnings finding.List
		for i, path := range paths["result"] {
			result, err := codec.Read[runner.Result](path)
			if err != nil {
				return err
			}
			results, warnings = append(results, *result), append(warnings, diagnose.Warnings(&(*plans)[i], result)...)
		}
		if err := check(s, *plans, results, paths); err != nil {
			return err
		}
		if warnings != nil {
			fmt.Fprintln(os.Stderr, warnings)
		}
		return nil
	})
}

func checkHelpers(s struct{ Generators []string }, plans []runner.Plan, results []runner.Result, paths action.Paths) error {
	for i, name := range s.Generators {
		text, err := helpers.Generators[name].Check(&plans[i], &results[i])
		if err != nil {
			return err
		}
		if err := os.WriteFile(paths["out"][i], []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

type manifestSettings struct {
	manifests.Config
	Version string
}

func checkManifests(s manifestSettings, plans []runner.Plan, results []runner.Result, paths action.Paths) error {
	if path := paths.One("metadata"); path != "" && s.Version == "" {
		var module struct{ PURL string }
		data, err := os.ReadFile(path)
		if err = errors.Join(err, json.Unmarshal(data, &module)); err != nil {
			return err
		}
		s.Version = manifests.VersionIn(module.PURL)
	}
	files, err := manifests.Check(s.Config, plans, results, s.Version)
	if err == nil && paths["folder"] != nil {
		err = runner.Write(paths.One("folder"), files)
	}
	if err != nil {
		return err
	}
	return paths.Write("out", manifests.Join(files))
}

type clientSettings struct {
	WithWatch bool
	// Folders holds the generated folders that have a library, in the order of the merged files.
	Folders, Importable []string
}

func checkClients(s clientSettings, plans []runner.Plan, results []runner.Result, paths action.Paths) error {
	files, err := clients.Check(plans, results)
	sources := map[string][]string{}
	for _, arg := range paths["api_src"] {
		api, path, _ := strings.Cut(arg, "=")
		sources[api] = append(sources[api], path)
	}
	for _, api := range plans[0].Inputs {
		err = errors.Join(err, clients.CheckRegistration(api, sources[api], s.WithWatch))
	}
	if err != nil {
		return err
	}
	merged, err := clients.Libraries(files, s.Folders, s.Importable)
	if err != nil {
		return err
	}
	for i, folder := range s.Folders {
		if err := os.WriteFile(paths["merged"][i], []byte(merged[folder]), 0o644); err != nil {
			return err
		}
	}
	return runner.Write(paths.One("folder"), files)
}

func checkDefinitions(s struct{ ImportPath string }, plans []runner.Plan, results []runner.Result, paths action.Paths) error {
	out, err := definitions.Check(&plans[0], &results[0], s.ImportPath)
	if err != nil {
		return err
	}
	found, err := json.Marshal(out.Found)
	for role, text := range map[string]string{"definitions": out.Definitions, "model_names": out.ModelNames, "report": out.Report, "found": string(found)} {
		if paths[role] != nil {
			err = errors.Join(err, paths.Write(role, []byte(text)))
		}
	}
	return err
}
