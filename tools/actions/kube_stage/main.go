// Command kube_stage is the KubeStage action: from stubs to a target's jobs.
package main

import (
	"archive/zip"
	"os"
	"runtime/debug"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/clients"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/definitions"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/helpers"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/header"
)

func main() {
	debug.SetGCPercent(400)
	action.Main(map[string]action.Step{
		"helpers": step(planHelpers), "manifests": step(planManifests), "clients": step(planClients), "definitions": step(planDefinitions),
	})
}

// step writes each job to a file of its own, since that is KubeGen's cache key, and the plans to one for KubeCheck.
func step[Settings any](plan func(Settings, stage.Source, action.Paths) ([]runner.Plan, error)) action.Step {
	return action.With(func(s Settings, paths action.Paths) error {
		stdlib := &zip.Reader{}
		if paths["stdlib"] != nil {
			archive, err := zip.OpenReader(paths.One("stdlib"))
			if err != nil {
				return err
			}
			defer func() { _ = archive.Close() }()
			stdlib = &archive.Reader
		}
		plans, err := plan(s, stage.Source(source.NewStore[stub.Package](paths["stub"], stdlib).Package).Cached(), paths)
		if err != nil {
			return err
		}
		for i, path := range paths["job"] {
			if err := os.WriteFile(path, codec.Encode(&plans[i].Job), 0o644); err != nil {
				return err
			}
		}
		return paths.Write("plans", codec.Encode(&plans))
	})
}

// readHeader returns nil if there is none.
func readHeader(paths action.Paths, year string) ([]byte, error) {
	if paths["header"] == nil {
		return nil, nil
	}
	text, err := header.Read(paths.One("header"), year)
	return []byte(strings.ReplaceAll(string(text), "\r\n", "\n")), err
}

type helperSettings struct {
	helpers.Config
	Generators []string
	Year       string
}

func planHelpers(s helperSettings, stubs stage.Source, paths action.Paths) (plans []runner.Plan, err error) {
	if s.Header, err = readHeader(paths, s.Year); err != nil {
		return nil, err
	}
	for _, name := range s.Generators {
		plan, err := helpers.Generators[name].Plan(stubs, s.Config)
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

func planManifests(c manifests.Config, stubs stage.Source, paths action.Paths) ([]runner.Plan, error) {
	if paths["header"] != nil {
		text, err := os.ReadFile(paths.One("header"))
		if err != nil {
			return nil, err
		}
		c.Header = []byte(strings.ReplaceAll(strings.TrimPrefix(string(text), "\ufeff"), "\r\n", "\n"))
	}
	return manifests.Plans(stubs, c)
}

type clientSettings struct {
	clients.Config
	Year string
}

func planClients(s clientSettings, stubs stage.Source, paths action.Paths) (plans []runner.Plan, err error) {
	if s.Header, err = readHeader(paths, s.Year); err != nil {
		return nil, err
	}
	if paths["schema"] != nil {
		if s.Schema, err = os.ReadFile(paths.One("schema")); err != nil {
			return nil, err
		}
	}
	return clients.Plans(stubs, s.Config)
}

type definitionSettings struct {
	definitions.Config
	Year string
}

func planDefinitions(s definitionSettings, stubs stage.Source, paths action.Paths) (plans []runner.Plan, err error) {
	if s.Header, err = readHeader(paths, s.Year); err != nil {
		return nil, err
	}
	plan, err := definitions.Plan(stubs, s.Config)
	return []runner.Plan{plan}, err
}
