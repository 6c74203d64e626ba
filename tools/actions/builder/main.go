// Command builder is every action that needs no Kubernetes library, and the targets that write into the source
// tree. So it starts quickly, builds with any version of those, and its outputs outlive an upgrade of them.
package main

import (
	"runtime/debug"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/standin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

func main() {
	standin.Serve()
	debug.SetGCPercent(400)
	action.Main(map[string]action.Step{
		// OpenAPISummary, OpenAPIStdlib, KubeStub and KubeStdlib
		"summary": onePackage(summarize), "summary_stdlib": stdlib(summarize), "stub": onePackage(makeStub), "stub_stdlib": stdlib(makeStub),
		toolTagsStep: printToolTags,
		// OpenAPICompact, OpenAPIAlone and OpenAPIViolations
		"compact": action.With(compactFile), "alone": action.With(copyIfAlone), "violations": action.With(compareViolations),
		// KubeStage and KubeGen
		"stage": action.With(stageJobs), "run": action.With(runJob),
		// KubeMarkers and KubeCRDOrigins
		"markers": action.With(askMarkers), "origins": action.With(writeOrigins),
		// KubeCheck
		"library": checking(writeLibrary), "files": checking(writeFiles), "manifests": checking(writeManifests), "definitions": checking(writeDefinitions),
		// The _write, _write_test and _accept targets
		"write": action.With(write), "verify": action.With(verify), "accept": action.With(accept),
	})
}
