// Command kube_check is the KubeCheck action: from the results of a target's jobs to its outputs, or to
// errors with real lines. It is the packages driver of any run that it repeats.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

func main() {
	runner.ServeIfDriver()
	action.Main(map[string]action.Step{
		"helpers": step(checkHelpers), "manifests": step(checkManifests), "clients": step(checkClients), "definitions": step(checkDefinitions),
	})
}

// jobs holds a target's plans, and the result of each.
type jobs struct {
	plans   []runner.Plan
	results []runner.Result
	// warnings and levels are a check's to add to, and to set.
	warnings finding.List
	levels   warnings.Levels
}

func step[Settings any](check func(Settings, *jobs, action.Paths) error) action.Step {
	return action.With(func(s Settings, paths action.Paths) error {
		j, err := readJobs(paths)
		if err != nil {
			return err
		}
		err = check(s, j, paths)
		shown, refused := j.levels.Sort(j.warnings)
		if refused != nil {
			// These often explain another error.
			err = errors.Join(j.levels.Refusal(refused), err)
		}
		if err = errors.Join(err, j.levels.Validate()); err == nil && shown != nil {
			fmt.Fprintln(os.Stderr, shown)
		}
		return err
	})
}

// readJobs runs each job again that failed in KubeGen, which keeps nothing of a failure.
func readJobs(paths action.Paths) (*jobs, error) {
	plans, err := codec.Read[[]runner.Plan](paths.One("plans"))
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	j := &jobs{plans: *plans}
	for i, path := range paths["result"] {
		result, err := codec.Read[runner.Result](path)
		if err == nil && result.Failed {
			*result, err = runner.Run(&j.plans[i].Job, runner.Programs{Tool: paths["tool"][i], Gofmt: paths.One("gofmt"), Driver: self}, filepath.Dir(path))
		}
		if err != nil {
			return nil, err
		}
		j.results, j.warnings = append(j.results, *result), append(j.warnings, diagnose.Warnings(&j.plans[i], result)...)
	}
	return j, nil
}

type helperSettings struct {
	warnings.Levels
	Generators []string
}

func checkHelpers(s helperSettings, j *jobs, paths action.Paths) error {
	j.levels = s.Levels
	for i, name := range s.Generators {
		text, found, err := helpers.Generators[name].Check(&j.plans[i], &j.results[i])
		if j.warnings = append(j.warnings, found...); err != nil {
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
	warnings.Levels
	Version string
}

func checkManifests(s manifestSettings, j *jobs, paths action.Paths) error {
	j.levels = s.Levels
	if path := paths.One("metadata"); path != "" && s.Version == "" {
		var module struct{ PURL string }
		data, err := os.ReadFile(path)
		if err = errors.Join(err, json.Unmarshal(data, &module)); err != nil {
			return err
		}
		s.Version = manifests.VersionIn(module.PURL)
	}
	files, err := manifests.Check(s.Config, j.plans, j.results, s.Version)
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

func checkClients(s clientSettings, j *jobs, paths action.Paths) error {
	files, err := clients.Check(j.plans, j.results)
	sources := map[string][]string{}
	for _, arg := range paths["api_src"] {
		api, path, _ := strings.Cut(arg, "=")
		sources[api] = append(sources[api], path)
	}
	for _, api := range j.plans[0].Inputs {
		err = errors.Join(err, clients.CheckRegistration(api, sources[api], s.WithWatch))
	}
	if err != nil {
		return err
	}
	merged, found, err := clients.Libraries(files, s.Folders, s.Importable)
	if j.warnings = append(j.warnings, found...); err != nil {
		return err
	}
	for i, folder := range s.Folders {
		if err := os.WriteFile(paths["merged"][i], []byte(merged[folder]), 0o644); err != nil {
			return err
		}
	}
	return runner.Write(paths.One("folder"), files)
}

func checkDefinitions(s struct{ ImportPath string }, j *jobs, paths action.Paths) error {
	out, err := definitions.Check(&j.plans[0], &j.results[0], s.ImportPath)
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
