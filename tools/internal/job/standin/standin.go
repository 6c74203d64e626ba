// Package standin makes the programs on a generator's PATH. One answers for the go command from what has been staged,
// and the others start the programs that the generator declares.
//
// A driver for go/packages is quicker, but only some tools can have it: that protocol has no room for a package's Dir.
package standin

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

// Folder is the one on PATH, in the run's folder.
const Folder = "bin"

const worldVariable = "KUBEGEN_WORLD"

// A World is all that the stand-ins know. Its paths are absolute.
type World struct {
	// Dir is the run's folder. Sources is its src, which has a folder per import path, as in a GOPATH.
	Dir, Sources string
	GOOS, GOARCH string
	Packages     []Package
	// RefusesParts makes it an error to load by name a package that isn't whole.
	RefusesParts bool
	// HasDriver puts a driver for go/packages on PATH.
	HasDriver bool
	// Programs holds those that are started by name.
	Programs []string
}

// A Package is a staged one.
type Package struct {
	Path, Name     string
	Files, Imports []string
	IsWhole        bool
}

func commandName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// Install fills Folder, and returns the tool's environment. self is the program that calls Serve.
func (w *World) Install(self string, programs []string) (env []string, err error) {
	bin := filepath.Join(w.Dir, Folder)
	self, err = filepath.Abs(self)
	ending := filepath.Base(self)[len(commandName(self)):]
	err = errors.Join(err, os.Mkdir(bin, 0o755), os.Symlink(self, filepath.Join(bin, "go"+ending)))
	if w.HasDriver {
		err = errors.Join(err, os.Symlink(self, filepath.Join(bin, driverName+ending)))
	}
	for _, path := range programs {
		target, failure := filepath.Abs(path)
		// A program with runfiles must be told where they are.
		if _, missing := os.Stat(target + ".runfiles"); missing == nil {
			w.Programs, target = append(w.Programs, target), self
		}
		err = errors.Join(err, failure, os.Symlink(target, filepath.Join(bin, filepath.Base(path))))
	}
	world := filepath.Join(bin, ".world")
	env = []string{"PATH=" + bin, worldVariable + "=" + world}
	for _, variable := range w.goEnv() {
		env = append(env, variable[0]+"="+variable[1])
	}
	return env, errors.Join(err, os.WriteFile(world, codec.Encode(w), 0o644))
}

// Runfiles returns the variable by which a program finds its own.
func Runfiles(program string) string { return "RUNFILES_DIR=" + program + ".runfiles" }

// Serve does the work and exits, if a generator has started this program from its PATH.
func Serve() {
	path := os.Getenv(worldVariable)
	if path == "" {
		return
	}
	w, err := codec.Read[World](path)
	if err == nil {
		err = w.serve(commandName(os.Args[0]), os.Args[1:])
	}
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.Exited() {
		os.Exit(exit.ExitCode())
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (w *World) serve(name string, args []string) error {
	if i := slices.IndexFunc(w.Programs, func(path string) bool { return commandName(path) == name }); i >= 0 {
		cmd := exec.Command(w.Programs[i], args...)
		cmd.Args[0], cmd.Env = name, append(os.Environ(), Runfiles(w.Programs[i]))
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		return cmd.Run()
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	if name == driverName {
		return w.drive(dir, args, os.Stdout)
	}
	return w.Go(dir, args, os.Stdout)
}
