// Package model holds exactly what the generated files are a function of: no positions, and no type
// that the covered ones don't reach. Under Bazel it is the only input of OpenAPIGen besides the
// header, so that action reruns only when its output may change.
package model

import "k8s.io/gengo/v2/types"

// Model is a checked request for generated files.
type Model struct {
	// Path and Name are those of the package that gets the definitions.
	Path, Name string
	// Types holds the structs to define, sorted by full name. A type that goes by a model name has
	// the OpenAPIModelName method, even if that is yet to be generated.
	Types []*types.Type
	// Enums holds the constants of each enum that the types use.
	Enums map[*types.Type][]*types.Type
	// ModelNames holds the packages that get model names.
	ModelNames []Names
}

// Names is the content of one package's model-name file.
type Names struct {
	Path, Name string
	Types      []Name
}

// Name names the Go type Type as Prefix.Type.
type Name struct{ Prefix, Type string }
