// Command compact is the OpenAPICompact action: from a definitions file to one that compiles faster.
package main

import (
	"os"
	"runtime/debug"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/compact"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

func main() {
	debug.SetGCPercent(200)
	action.Main(map[string]action.Step{"compact": action.With(run)})
}

func run(_ struct{}, paths action.Paths) error {
	data, err := os.ReadFile(paths.One("definitions"))
	if err != nil {
		return err
	}
	if data, err = compact.File(data); err != nil {
		return err
	}
	return paths.Write("out", data)
}
