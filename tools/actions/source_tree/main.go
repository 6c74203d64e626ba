// Command source_tree is the _write, _write_test and _accept targets: all that touches the user's files.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/writeback"
)

type settings struct {
	// Paths are relative to the workspace, and to the runfiles folders openapi_built and openapi_copy.
	Paths []string
	Fix   string
}

func main() {
	// A rule can give its executable an environment, but no arguments.
	os.Args = []string{os.Args[0], os.Getenv("OPENAPI_STEP"), os.Getenv("OPENAPI_SETTINGS")}
	action.Main(map[string]action.Step{"write": action.With(write), "verify": action.With(verify), "accept": action.With(accept)})
}

// files pairs each build output with its copy in a folder.
func (s settings) files(root string) (files []writeback.File, err error) {
	for _, path := range s.Paths {
		built, err := runfiles.Rlocation("openapi_built/" + path)
		if err != nil {
			return nil, err
		}
		files = append(files, writeback.File{Name: path, Built: built, Copy: filepath.Join(root, path)})
	}
	return files, nil
}

func (s settings) inWorkspace() ([]writeback.File, error) {
	if root := os.Getenv("BUILD_WORKSPACE_DIRECTORY"); root != "" {
		return s.files(root)
	}
	return nil, errors.New("start this target with bazel run")
}

func write(s settings, _ action.Paths) error {
	files, err := s.inWorkspace()
	if err != nil {
		return err
	}
	written, err := writeback.Write(files)
	for _, name := range written {
		fmt.Println("wrote", name)
	}
	return err
}

func verify(s settings, _ action.Paths) error {
	files, err := s.files("")
	if err != nil {
		return err
	}
	for i, f := range files {
		files[i].Copy, _ = runfiles.Rlocation("openapi_copy/" + f.Name) // a missing copy has no path
	}
	return writeback.Verify(files, s.Fix)
}

func accept(s settings, _ action.Paths) error {
	files, err := s.inWorkspace()
	if err != nil {
		return err
	}
	found, err := violations.ReadFound(files[0].Built)
	if err != nil {
		return err
	}
	// Targets share a list, and may be accepted at the same time.
	err = atomicfile.Update(files[0].Copy, func() ([]byte, error) {
		known, err := violations.ReadList(files[0].Copy)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		return found.Accept(known), nil
	})
	if err == nil {
		fmt.Println("wrote", files[0].Name)
	}
	return err
}
