// Package model holds exactly what the generated files are a function of: the code that upstream
// wrote, before it is formatted. Under Bazel it is the only input of OpenAPIGen besides the header,
// so that action reruns only when its output changes.
package model

// Mark stands on both sides of each Go name in a function, so that the formatter can cut it out.
const Mark = "\x00"

// Model is the content of a target's files.
type Model struct {
	// Name is the name of the package that gets the definitions.
	Name string
	// Imports holds the lines of the import declaration.
	Imports []string
	// Index is GetOpenAPIDefinitions, and Functions holds those that it calls.
	Index     string
	Functions []string
	// ModelNames holds the packages that get model names.
	ModelNames []Names
}

// Names is the content of one package's model-name file.
type Names struct {
	Path, Name string
	Methods    string
}
