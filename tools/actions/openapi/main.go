// Command openapi is the actions that link gengo and kube-openapi's generators: OpenAPICheck, from summaries to
// findings and a model, and OpenAPIGen, from a model to Go files.
package main

import (
	"runtime/debug"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

func main() {
	debug.SetGCPercent(400)
	action.Main(map[string]action.Step{"check": action.With(checkTypes), "generate": action.With(generate)})
}
