package standin

import (
	"encoding/json"
	"io"
)

// driverName is the program that go/packages prefers to the go command, if it is on PATH.
const driverName = "gopackagesdriver"

// These are the protocol of a driver. Importing go/packages for them would slow the start of every action.
type (
	response struct {
		Compiler, Arch string
		Roots          []string
		Packages       []driverPackage
	}
	driverPackage struct {
		ID, Name, PkgPath        string
		GoFiles, CompiledGoFiles []string
		Imports                  map[string]string
		Errors                   []driverError
	}
	driverError struct {
		Msg  string
		Kind int
	}
)

// listError is the kind that an error of go list gets.
const listError = 1

// drive answers a whole packages.Load, for which that would start the go command three times.
func (w *World) drive(dir string, patterns []string, out io.Writer) error {
	answer := response{Compiler: "gc", Arch: w.GOARCH}
	for _, p := range w.packages(dir, listFlags{deps: true, readsFiles: true, patterns: orHere(patterns)}) {
		entry := driverPackage{ID: p.ImportPath, Name: p.Name, PkgPath: p.ImportPath, GoFiles: p.paths(), CompiledGoFiles: p.paths(), Imports: map[string]string{}}
		for _, imported := range p.Imports {
			entry.Imports[imported] = imported
		}
		if p.Error != nil {
			entry.Errors = []driverError{{p.Error.Err, listError}}
		}
		if answer.Packages = append(answer.Packages, entry); !p.DepOnly {
			answer.Roots = append(answer.Roots, p.ImportPath)
		}
	}
	return json.NewEncoder(out).Encode(answer)
}
