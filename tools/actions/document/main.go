// Command document is the actions and tests that read or write documents and CRDs. They need kube-openapi's schemas,
// but no gengo, so they work under either engine.
package main

import "github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"

func main() {
	action.Main(map[string]action.Step{
		// OpenAPIDocument and OpenAPIBase
		"definitions": assembling(fromDefinitions), "scan": assembling(fromScan), "base": assembling(baseOnly),
		// OpenAPIReference
		"reference": action.With(writeReference),
		// OpenAPIJSONSchemas
		"schemas": action.With(writeSchemas),
		// KubeCRDRead, KubeCRDEdit and KubeCRDSet
		"share": action.With(shareCRDs), "edit": action.With(editCRDs), "set": action.With(writeSet),
		// KubeCRDJudge, KubeCRDVerdict and kube_objects_test
		"judge": action.With(judgeCRDs), "verdict": action.With(reportVerdicts), "objects": action.With(testObjects),
		// api_compatibility_test and its _accept target
		"test": action.With(test), "accept": action.With(accept),
	})
}
