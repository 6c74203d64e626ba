package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/writeback"
)

type treeSettings struct {
	// Label is that of the target whose outputs these are.
	Label string
	Holds writeback.Content
	// Paths holds the copies' paths in the workspace. The outputs are the runfiles openapi_built/0 and so on.
	Paths    []string
	IsFolder bool
	// Choices holds the copies of a folder of CRDs, in place of its path.
	Choices []writeback.Choice
	// BuildFile is set for a test that has to find the workspace, since it can't be given the copies. It is in Nearby.
	BuildFile string
	// Nearby holds the files that exist where copies may be. A test has them as runfiles below openapi_copy.
	Nearby []string
	// These are the fields of a writeback.Target.
	InUse, UsualNames, Subpackages []string
}

// target pairs each build output with its copy.
func (s treeSettings) target(locate func(name string) string) (t writeback.Target, err error) {
	t = writeback.Target{Label: s.Label, Holds: s.Holds, InUse: s.InUse, UsualNames: s.UsualNames, Subpackages: s.Subpackages}
	for _, name := range s.Nearby {
		t.Nearby = append(t.Nearby, writeback.File{Name: name, Copy: locate(name)})
	}
	for i, name := range s.Paths {
		built, err := runfiles.Rlocation(fmt.Sprint("openapi_built/", i))
		if err != nil {
			return t, err
		}
		if s.Holds == writeback.CRDs {
			err = t.Choose(built, s.Choices, locate)
			return t, err
		} else if s.IsFolder {
			t.Folder = name
			t.Files, err = writeback.FolderFiles(built, name, locate)
			return t, err
		}
		t.Files = append(t.Files, writeback.File{Name: name, Built: built, Copy: locate(name)})
	}
	return t, nil
}

func (s treeSettings) inWorkspace() (writeback.Target, error) {
	root := os.Getenv("BUILD_WORKSPACE_DIRECTORY")
	if root == "" {
		return writeback.Target{}, errors.New("start this target with bazel run")
	}
	return s.below(root)
}

func (s treeSettings) below(root string) (writeback.Target, error) {
	t, err := s.target(func(name string) string { return filepath.Join(root, name) })
	if err == nil && s.Holds == writeback.CRDs {
		err = t.SearchChoices(root)
		return t, err
	}
	// Bazel's list lacks what is in a folder with a BUILD file of its own, and what is no longer among the outs.
	if pkg, _, _ := strings.Cut(strings.TrimPrefix(s.Label, "//"), ":"); err == nil && (s.IsFolder || s.Holds == writeback.Files) {
		err = t.Search(root, cmp.Or(t.Folder, pkg, "."), writeback.UserLedger())
	}
	return t, err
}

func write(s treeSettings, _ action.Paths) error {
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

func verify(s treeSettings, _ action.Paths) error {
	t, err := s.inTest()
	if err != nil {
		return err
	}
	return t.Verify()
}

func (s treeSettings) inTest() (writeback.Target, error) {
	locate := func(name string) string {
		copied, _ := runfiles.Rlocation("openapi_copy/" + name) // a missing copy has no path
		return copied
	}
	if s.BuildFile == "" {
		return s.target(locate)
	}
	// Outside a sandbox, the runfile of a source is that file, or a link to it.
	source := locate(s.BuildFile)
	if target, err := os.Readlink(source); err == nil {
		source = target
	}
	root, _ := strings.CutSuffix(source, filepath.FromSlash(s.BuildFile))
	if _, err := os.Stat(filepath.Join(root, "MODULE.bazel")); err != nil {
		return writeback.Target{}, errors.New("this test can't find the workspace, where it must read folders of other packages\n  run it on the machine that runs Bazel, and outside a sandbox")
	}
	return s.below(root)
}

func accept(s treeSettings, _ action.Paths) error {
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
