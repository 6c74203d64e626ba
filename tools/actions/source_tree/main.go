// Command source_tree is the _write, _write_test and _accept targets of the generating rules.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/writeback"
)

type settings struct {
	// Paths holds the copies' paths in the workspace. The outputs are the runfiles openapi_built/0 and so on.
	Paths []string
	// Folder says what the one output holds, if it is a folder.
	Folder string
	// Copies holds the copies that exist. A test has them as runfiles below openapi_copy.
	Copies []string
	Fix    string
}

func main() {
	action.FromEnvironment(map[string]action.Step{"write": action.With(write), "verify": action.With(verify), "accept": action.With(accept)})
}

// files pairs each build output with its copy.
func (s settings) files(locate func(name string) string) (files []writeback.File, err error) {
	for i, name := range s.Paths {
		built, err := runfiles.Rlocation(fmt.Sprint("openapi_built/", i))
		if err != nil {
			return nil, err
		}
		if s.Folder != "" {
			return writeback.Folder{Name: name, Built: built, Holds: s.Folder, Existing: s.Copies, Locate: locate}.Files()
		}
		files = append(files, writeback.File{Name: name, Built: built, Copy: locate(name)})
	}
	return files, nil
}

func (s settings) inWorkspace() ([]writeback.File, error) {
	root := os.Getenv("BUILD_WORKSPACE_DIRECTORY")
	if root == "" {
		return nil, errors.New("start this target with bazel run")
	}
	if s.Folder != "" {
		err := fs.WalkDir(os.DirFS(root), s.Paths[0], func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && (path.Ext(name) == ".go" || path.Ext(name) == ".yaml") {
				s.Copies = append(s.Copies, name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return s.files(func(name string) string { return filepath.Join(root, name) })
}

func write(s settings, _ action.Paths) error {
	files, err := s.inWorkspace()
	if err != nil {
		return err
	}
	report, err := writeback.Write(files)
	for _, line := range report {
		fmt.Println(line)
	}
	return err
}

func verify(s settings, _ action.Paths) error {
	files, err := s.files(func(name string) string {
		copied, _ := runfiles.Rlocation("openapi_copy/" + name) // a missing copy has no path
		return copied
	})
	if err != nil {
		return err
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
