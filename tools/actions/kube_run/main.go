// Command kube_run is the KubeGen action: one run of the user's generator. It is that run's packages driver too.
package main

import (
	"os"
	"path/filepath"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

func main() {
	runner.ServeIfDriver()
	action.Main(map[string]action.Step{"run": action.With(run)})
}

func run(_ struct{}, paths action.Paths) error {
	job, err := codec.Read[runner.Job](paths.One("job"))
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	result, err := runner.Run(job, runner.Programs{Tool: paths.One("tool"), Gofmt: paths.One("gofmt"), Driver: self}, filepath.Dir(paths.One("result")))
	if err != nil {
		return err
	}
	result = result.Cacheable()
	return paths.Write("result", codec.Encode(&result))
}
