package crdset

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
)

// A Program is yq or a set's tool, with all that it may see.
type Program struct {
	// Name is for messages.
	Name, Path string
	// Env holds variables, as name=value.
	Env []string
	// Data is staged by its names, which are paths in the workspace.
	Data []manifest.Input
	// Parent is where to make its temporary folders.
	Parent string
}

// The folders of a scratch. The program starts in workFolder, which stands for the workspace.
const (
	workFolder = "workspace"
	inFolder   = "in"
	outFolder  = "out"
	homeFolder = "home"
)

// A scratch is a temporary folder in which a program runs.
type scratch struct {
	program Program
	dir     string
}

func (s scratch) path(elem ...string) string {
	return filepath.Join(append([]string{s.dir}, elem...)...)
}

func (p Program) inScratch(work func(scratch) error) (err error) {
	dir, err := os.MkdirTemp(p.Parent, "crdset")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	s := scratch{program: p}
	if s.dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	for _, folder := range []string{workFolder, inFolder, outFolder, homeFolder} {
		err = errors.Join(err, os.Mkdir(s.path(folder), 0o755))
	}
	for _, in := range p.Data {
		err = errors.Join(err, s.stage(in))
	}
	if err != nil {
		return err
	}
	return work(s)
}

// stage makes copies, since kustomize refuses a link that leads out of its folder.
func (s scratch) stage(in manifest.Input) error {
	files, err := in.Files()
	for _, f := range files {
		info, statErr := os.Stat(f.Path)
		data, readErr := os.ReadFile(f.Path)
		if err := errors.Join(statErr, readErr); err != nil {
			return err
		}
		copied := s.path(workFolder, f.Name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(copied), 0o755), os.WriteFile(copied, data, info.Mode().Perm()|0o200))
	}
	return err
}

// run returns what the program printed, which an error has too.
func (s scratch) run(args ...string) (string, error) {
	path, err := filepath.Abs(s.program.Path)
	if err != nil {
		return "", err
	}
	env := append([]string{"HOME=" + s.path(homeFolder), "TMPDIR=" + s.path(homeFolder), "RUNFILES_DIR=" + path + ".runfiles"}, s.program.Env...)
	cmd := &exec.Cmd{Path: path, Args: append([]string{path}, args...), Dir: s.path(workFolder), Env: env}
	output, err := cmd.CombinedOutput()
	log := strings.NewReplacer(s.path(inFolder), "{in}", s.path(outFolder), "{out}", s.path(workFolder)+string(filepath.Separator), "").Replace(strings.TrimSpace(string(output)))
	if err != nil {
		return log, fmt.Errorf("%s: %w%s", s.program.Name, err, strings.TrimRight(strings.ReplaceAll("\n"+log, "\n", "\n  "), " \n"))
	}
	return log, nil
}

// checkStable refuses a text that would differ on each run.
func (s scratch) checkStable(text string) error {
	if strings.Contains(text, filepath.Base(s.dir)) {
		return errors.New("the result has the path of a temporary folder, so it would differ in every build\n  leave the folder out, or write only the file's name")
	}
	return nil
}
