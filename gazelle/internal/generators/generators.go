// Package generators lists the generators that a go_kube_library can run, with the markers that ask for them.
package generators

import (
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// A Generator is a value of the kube_generate directive.
type Generator struct {
	// Name is its entry in the rule's generators, Tool the program, and File what that writes.
	Name, Tool, File string
	// Tag starts the marker that asks for it.
	Tag string
	// InputTag starts the marker by which a package holds the generated functions for another's types. It may be empty.
	InputTag string
	// Functions is the kind of hand-written function that it calls, or nil.
	Functions *handwritten.Kind
}

// All is sorted by name.
var All = []Generator{
	{
		Name: "conversion", Tool: "conversion-gen", File: "zz_generated.conversion.go", Tag: "+k8s:conversion-gen=",
		InputTag: "+k8s:conversion-gen-external-types=", Functions: handwritten.Conversions,
	},
	{Name: "deepcopy", Tool: "deepcopy-gen", File: "zz_generated.deepcopy.go", Tag: "+k8s:deepcopy-gen="},
	{
		Name: "defaults", Tool: "defaulter-gen", File: "zz_generated.defaults.go", Tag: "+k8s:defaulter-gen=",
		InputTag: "+k8s:defaulter-gen-input=", Functions: handwritten.Defaults,
	},
	{Name: "lifecycle", Tool: "prerelease-lifecycle-gen", File: "zz_generated.prerelease-lifecycle.go", Tag: "+k8s:prerelease-lifecycle-gen="},
	{Name: "object", Tool: "controller-gen", File: "zz_generated.deepcopy.go", Tag: "+kubebuilder:object:"},
	{Name: "register", Tool: "register-gen", File: "zz_generated.register.go", Tag: "+k8s:register-gen="},
	{Name: "validation", Tool: "validation-gen", File: "zz_generated.validations.go", Tag: "+k8s:validation-gen=", InputTag: "+k8s:validation-gen-input="},
}

// Names returns the name of each generator.
func Names(generators []Generator) (names []string) {
	for _, g := range generators {
		names = append(names, g.Name)
	}
	return names
}

// Named returns the generators that have one of the names.
func Named(names []string) []Generator {
	return slices.DeleteFunc(slices.Clone(All), func(g Generator) bool { return !slices.Contains(names, g.Name) })
}

// IsTool reports whether one of our rules runs a program. What any other writes is a source.
func IsTool(program string) bool {
	return program == "openapi-gen" || slices.Contains(kubetags.ClientTools, program) || slices.ContainsFunc(All, func(g Generator) bool { return g.Tool == program })
}
