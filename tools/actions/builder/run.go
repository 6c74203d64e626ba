package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

// runJob is one run of the user's generator.
func runJob(_ struct{}, paths action.Paths) error {
	job, err := codec.Read[runner.Job](paths.One("job"))
	if err != nil {
		return err
	}
	result, err := run(job, 0, paths, paths.One("result"))
	if err != nil {
		return err
	}
	return paths.Write("result", codec.Encode(result.Cacheable()))
}

// run starts the tool of the job with an index among the paths. The tool works in a folder beside one of the action's
// outputs, since a remote service may make every other folder read-only.
func run(job *runner.Job, index int, paths action.Paths, output string) (*runner.Result, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// gengo runs gofmt -s from PATH, and without it writes other bytes.
	onPath := paths[fmt.Sprint("on_path", index)]
	if gofmt := paths.One("gofmt"); !slices.ContainsFunc(onPath, func(path string) bool { return filepath.Base(path) == filepath.Base(gofmt) }) {
		onPath = append(onPath, gofmt)
	}
	return runner.Run(job, runner.Programs{Tool: paths["tool"][index], OnPath: onPath, Self: self}, filepath.Dir(output))
}
