// Command source_tree is the _write, _write_test and _accept targets of the generating rules.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"syscall"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/writeback"
)

type settings struct {
	// Label is that of the target whose outputs these are.
	Label string
	Holds writeback.Content
	// Paths holds the copies' paths in the workspace. The outputs are the runfiles openapi_built/0 and so on.
	Paths    []string
	IsFolder bool
	// Nearby holds the files that exist where copies may be. A test has them as runfiles below openapi_copy.
	Nearby []string
}

func main() {
	action.FromEnvironment(map[string]action.Step{"write": action.With(write), "verify": action.With(verify), "accept": action.With(accept)})
}

// target pairs each build output with its copy.
func (s settings) target(locate func(name string) string) (t writeback.Target, err error) {
	t = writeback.Target{Label: s.Label, Holds: s.Holds}
	for _, name := range s.Nearby {
		t.Nearby = append(t.Nearby, writeback.File{Name: name, Copy: locate(name)})
	}
	for i, name := range s.Paths {
		built, err := runfiles.Rlocation(fmt.Sprint("openapi_built/", i))
		if err != nil {
			return t, err
		}
		if s.IsFolder {
			t.Folder = name
			t.Files, err = writeback.FolderFiles(built, name, locate)
			return t, err
		}
		t.Files = append(t.Files, writeback.File{Name: name, Built: built, Copy: locate(name)})
	}
	return t, nil
}

func (s settings) inWorkspace() (writeback.Target, error) {
	root := os.Getenv("BUILD_WORKSPACE_DIRECTORY")
	if root == "" {
		return writeback.Target{}, errors.New("start this target with bazel run")
	}
	// Bazel's list lacks what is in a folder with a BUILD file of its own.
	if s.IsFolder {
		s.Nearby = nil
		err := fs.WalkDir(os.DirFS(root), s.Paths[0], func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && (path.Ext(name) == ".go" || path.Ext(name) == ".yaml") {
				s.Nearby = append(s.Nearby, name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return writeback.Target{}, err
		}
	}
	return s.target(func(name string) string { return filepath.Join(root, name) })
}

func write(s settings, _ action.Paths) error {
	t, err := s.inWorkspace()
	if err != nil {
		return err
	}
	steps, err := t.Steps(writeback.UserLedger())
	// The steps take a moment, and an interrupt would leave a temporary file and half of the copies.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	for _, step := range steps {
		if err := step.Do(); err != nil {
			return err
		}
		if step.Says != "" {
			fmt.Println(step.Says)
		}
	}
	return err
}

func verify(s settings, _ action.Paths) error {
	t, err := s.target(func(name string) string {
		copied, _ := runfiles.Rlocation("openapi_copy/" + name) // a missing copy has no path
		return copied
	})
	if err != nil {
		return err
	}
	return t.Verify()
}

func accept(s settings, _ action.Paths) error {
	t, err := s.inWorkspace()
	if err != nil {
		return err
	}
	found, err := violations.ReadFound(t.Files[0].Built)
	if err != nil {
		return err
	}
	// Targets share a list, and may be accepted at the same time.
	err = atomicfile.Update(t.Files[0].Copy, func() ([]byte, error) {
		known, err := violations.ReadList(t.Files[0].Copy)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		return found.Accept(known), nil
	})
	if err == nil {
		fmt.Println("wrote", t.Files[0].Name)
	}
	return err
}
