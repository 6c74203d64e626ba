// Package generators lists the generators that a go_kube_library can run, with the markers that ask for them.
package generators

import (
	"cmp"
	"slices"
	"strings"

	declarations "github.com/rules-go-openapi/rules_go_openapi/generators"
	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
)

// A Generator is an entry of a go_kube_library's generators.
type Generator struct {
	// Name is that entry: a built-in generator's name, or a label. Tool is the program, and File what that writes.
	// For a label, Tool is "?", and File is empty if its rule can't be read.
	Name, Tool, File string
	// Tag starts the marker that asks for a built-in generator.
	Tag string
	// InputTag starts the marker by which a package holds the generated functions for another's types. It may be empty.
	InputTag string
	// Functions is the kind of hand-written function that it calls, or nil.
	Functions *handwritten.Kind
	// AskedBy holds the package's markers that a kube_generator directive gives this generator for.
	AskedBy []string
}

// tags holds what Gazelle knows of a built-in generator beyond its declaration. If no Tag is given here, it is
// +k8s:<tool>=.
var tags = map[string]Generator{
	"conversion": {InputTag: "+k8s:conversion-gen-external-types=", Functions: handwritten.Conversions},
	"defaults":   {InputTag: "+k8s:defaulter-gen-input=", Functions: handwritten.Defaults},
	"object":     {Tag: "+kubebuilder:object:"},
	"validation": {InputTag: "+k8s:validation-gen-input="},
}

// All holds the built-in generators, sorted by name.
var All = builtIn()

func builtIn() (all []Generator) {
	for _, declared := range declarations.BuiltIn() {
		if g := tags[declared.Name]; declared.Out != "" {
			g.Name, g.Tool, g.File, g.Tag = declared.Name, declared.Tool, declared.Out, cmp.Or(g.Tag, "+k8s:"+declared.Tool+"=")
			all = append(all, g)
		}
	}
	return all
}

// Names returns the name of each generator.
func Names(generators []Generator) (names []string) {
	for _, g := range generators {
		names = append(names, g.Name)
	}
	return names
}

// Named returns the built-in generators that have one of the names.
func Named(names []string) []Generator {
	return slices.DeleteFunc(slices.Clone(All), func(g Generator) bool { return !slices.Contains(names, g.Name) })
}

// IsLabel reports whether an entry of the attribute generators is a label, and not a built-in generator's name.
func IsLabel(entry string) bool { return strings.ContainsAny(entry, ":/@") }

// IsTool reports whether a program is the tool of a built-in generator. A file that any other program wrote counts as a
// source.
func IsTool(program string) bool {
	return slices.ContainsFunc(declarations.BuiltIn(), func(g declarations.Generator) bool { return g.Tool == program })
}

// IsClientTool reports whether a go_kube_clients runs a program.
func IsClientTool(program string) bool {
	return slices.ContainsFunc(declarations.BuiltIn(), func(g declarations.Generator) bool {
		return g.Tool == program && slices.Contains([]string{"client", "client_applyconfiguration", "informer", "lister"}, g.Name)
	})
}
