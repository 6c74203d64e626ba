// Command sources is the _write, _write_test and _accept targets: all that touches the source tree.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/violations"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/writeback"
)

// Built paths are relative to the runfiles, which is where Bazel starts us.
type settings struct {
	Files []writeback.File
	Fix   string
}

func main() {
	// A rule can give its executable an environment, but no arguments.
	os.Args = []string{os.Args[0], os.Getenv("OPENAPI_STEP"), os.Getenv("OPENAPI_SETTINGS")}
	action.Main(map[string]action.Step{"write": action.With(write), "verify": action.With(verify), "accept": action.With(accept)})
}

func workspace() (string, error) {
	if dir := os.Getenv("BUILD_WORKSPACE_DIRECTORY"); dir != "" {
		return dir, nil
	}
	return "", errors.New("start this target with bazel run")
}

func write(s settings, _ action.Paths) error {
	root, err := workspace()
	if err != nil {
		return err
	}
	written, err := writeback.Write(root, s.Files)
	for _, path := range written {
		fmt.Println("wrote", path)
	}
	return err
}

func verify(s settings, _ action.Paths) error { return writeback.Verify(".", s.Files, s.Fix) }

func accept(s settings, _ action.Paths) error {
	root, err := workspace()
	if err != nil {
		return err
	}
	found, err := violations.ReadFound(s.Files[0].Built)
	if err != nil {
		return err
	}
	list := filepath.Join(root, s.Files[0].Copy)
	known, err := violations.ReadList(list)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := atomicfile.Write(list, found.Accept(known)); err != nil {
		return err
	}
	fmt.Println("wrote", s.Files[0].Copy)
	return nil
}
