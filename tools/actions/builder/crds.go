package main

import (
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/origins"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

// askMarkers depends on the tool alone, so it runs once.
func askMarkers(_ struct{}, paths action.Paths) error {
	known, err := manifests.AskMarkers(func(job *runner.Job) (*runner.Result, error) { return run(job, 0, paths, paths.One("result")) })
	if err != nil {
		return err
	}
	return paths.Write("result", []byte(known))
}

// writeOrigins needs no result, so it runs beside controller-gen.
func writeOrigins(_ struct{}, paths action.Paths) error {
	plan, err := readPlan(paths, 0)
	if err != nil {
		return err
	}
	return paths.Write("origins", codec.Encode(origins.Graph(plan)))
}
