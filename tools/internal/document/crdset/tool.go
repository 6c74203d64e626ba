package crdset

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A Tool makes a folder of CRDs from another.
type Tool struct {
	Program
	// Args may have {in} and {out}.
	Args []string
	// InFolder is the path in the workspace at which the tool finds the CRDs among its data. Without it, they are alone.
	InFolder string
}

// Run returns the CRDs that the tool writes, and what it printed.
func (t Tool) Run(crds []CRD) (made []CRD, log string, err error) {
	err = t.inScratch(func(s scratch) error {
		in := s.path(inFolder)
		if t.InFolder != "" {
			in = s.path(workFolder, t.InFolder)
		}
		if err := errors.Join(removeCRDs(in), Write(in, crds)); err != nil {
			return err
		}
		args, folders := make([]string, len(t.Args)), strings.NewReplacer("{in}", in, "{out}", s.path(outFolder))
		for i, arg := range t.Args {
			args[i] = folders.Replace(arg)
		}
		if log, err = s.run(args...); err != nil {
			return fmt.Errorf("%w\n  its arguments were %q; it sees only the CRDs in {in}, and its data", err, t.Args)
		}
		all, err := readInputs(manifest.Input{Name: "{out}", Path: s.path(outFolder)})
		if err != nil {
			return fmt.Errorf("%s wrote what can't be read:\n%w", t.Name, err)
		} else if all == nil {
			return fmt.Errorf("%s wrote no CRD into {out}\n  have it write .yaml files there, also for the CRDs that it doesn't change", t.Name)
		}
		for _, f := range all {
			if err := s.checkStable(f.Text); err != nil {
				return fmt.Errorf("%s: %w", f.From.File, err)
			}
		}
		made, err = named(all)
		return err
	})
	return made, log, err
}

// removeCRDs takes the old copies out of a folder of staged data, where they would pass for the set's.
func removeCRDs(dir string) (err error) {
	entries, _ := os.ReadDir(dir) // no data may be there
	for _, entry := range entries {
		// A patch is an error here, and stays.
		if copies, _ := readInputs(manifest.Input{Name: entry.Name(), Path: filepath.Join(dir, entry.Name())}); !entry.IsDir() && len(copies) == 1 && !copies[0].WasBundled {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// Placed gives the CRDs that a program wrote their places in the set's folder, which is the only one that they have.
func Placed(crds []CRD, folder string) []CRD {
	for i, c := range crds {
		if c.From.File == edited(c.File).File || strings.HasPrefix(c.From.File, "{out}/") {
			crds[i].From = finding.Position{File: folder + "/" + c.File, Line: 1}
		}
	}
	return crds
}

// Write creates a folder with a file for each CRD.
func Write(dir string, crds []CRD) error {
	err := os.MkdirAll(dir, 0o755)
	for _, c := range crds {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, c.File), []byte(c.Text), 0o644))
	}
	return err
}
