// Package generators lists the generators that a go_kube_library can run, with the markers that ask for them.
package generators

import "slices"

// A Generator is a value of the kube_generate directive.
type Generator struct {
	// Name is its entry in the rule's generators, Tool the program, and File what that writes.
	Name, Tool, File string
	// Tag starts the marker that asks for it.
	Tag string
	// PeerTags start the markers whose value names another package.
	PeerTags []string
	// InputTag starts the marker by which a package holds the generated functions for another's types. It may be empty.
	InputTag string
}

// All is sorted by name.
var All = []Generator{
	{
		Name: "conversion", Tool: "conversion-gen", File: "zz_generated.conversion.go", Tag: "+k8s:conversion-gen=",
		PeerTags: []string{"+k8s:conversion-gen=", "+k8s:conversion-gen-external-types="}, InputTag: "+k8s:conversion-gen-external-types=",
	},
	{
		Name: "deepcopy", Tool: "deepcopy-gen", File: "zz_generated.deepcopy.go", Tag: "+k8s:deepcopy-gen=",
		PeerTags: []string{"+k8s:deepcopy-gen:interfaces="},
	},
	{
		Name: "defaults", Tool: "defaulter-gen", File: "zz_generated.defaults.go", Tag: "+k8s:defaulter-gen=",
		PeerTags: []string{"+k8s:defaulter-gen-input="}, InputTag: "+k8s:defaulter-gen-input=",
	},
	{Name: "lifecycle", Tool: "prerelease-lifecycle-gen", File: "zz_generated.prerelease-lifecycle.go", Tag: "+k8s:prerelease-lifecycle-gen="},
	{Name: "object", Tool: "controller-gen", File: "zz_generated.deepcopy.go", Tag: "+kubebuilder:object:"},
	{Name: "register", Tool: "register-gen", File: "zz_generated.register.go", Tag: "+k8s:register-gen="},
	{
		Name: "validation", Tool: "validation-gen", File: "zz_generated.validations.go", Tag: "+k8s:validation-gen=",
		PeerTags: []string{"+k8s:validation-gen-input=", "+k8s:validation-gen-scheme-registry="}, InputTag: "+k8s:validation-gen-input=",
	},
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
