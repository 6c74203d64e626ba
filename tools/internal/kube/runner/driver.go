package runner

import (
	"encoding/json"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	manifestFile     = "packages.json"
	manifestVariable = "KUBEGEN_PACKAGES"
)

// NotStaged is in the error of a package that a tool asks for, and its job lacks.
const NotStaged = "is not among the target's deps or peers"

// The driver protocol of go/packages, as far as generators use it.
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

// listError is the kind that makes a generator stop.
const listError = 1

func newManifest(job *Job, dir string) ([]byte, error) {
	manifest := response{Compiler: "gc", Arch: job.GOARCH}
	for _, p := range job.Packages {
		entry := driverPackage{ID: p.Path, Name: p.Name, PkgPath: p.Path, Imports: map[string]string{}}
		for _, f := range p.Files {
			entry.GoFiles = append(entry.GoFiles, filepath.Join(dir, Sources, p.Path, f.Name))
		}
		for _, imported := range p.Imports {
			entry.Imports[imported] = imported
		}
		entry.CompiledGoFiles = entry.GoFiles
		manifest.Packages = append(manifest.Packages, entry)
	}
	return json.Marshal(manifest)
}

// ServeIfDriver answers and exits, if a generator has started this program as its packages driver, or as go.
func ServeIfDriver() {
	manifest := os.Getenv(manifestVariable)
	if manifest == "" {
		return
	}
	var err error
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "go" {
		err = serveGoEnv(filepath.Dir(manifest), os.Args[1:], os.Stdout)
	} else {
		err = serve(manifest, os.Args[1:], os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

func serve(manifestPath string, patterns []string, out io.Writer) error {
	var manifest response
	data, err := os.ReadFile(manifestPath)
	if err == nil {
		err = json.Unmarshal(data, &manifest)
	}
	if err != nil {
		return err
	}
	byPath := map[string]driverPackage{}
	for _, p := range manifest.Packages {
		byPath[p.ID] = p
	}
	manifest.Roots, manifest.Packages = slices.Compact(slices.Sorted(slices.Values(patterns))), nil
	seen := map[string]bool{}
	for todo := manifest.Roots; len(todo) > 0; todo = todo[1:] {
		p, staged := byPath[todo[0]]
		if !staged {
			p = driverPackage{ID: todo[0], PkgPath: todo[0], Errors: []driverError{{todo[0] + " " + NotStaged, listError}}}
		}
		if !seen[p.ID] {
			seen[p.ID], manifest.Packages = true, append(manifest.Packages, p)
			todo = slices.AppendSeq(slices.Clip(todo), maps.Keys(p.Imports))
		}
	}
	return json.NewEncoder(out).Encode(manifest)
}
