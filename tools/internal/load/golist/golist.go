// Package golist asks the go command which files make up which packages.
package golist

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/summary"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Package is the part of go list's answer that we use.
type Package struct {
	ImportPath, Dir            string
	GoFiles, CgoFiles, Imports []string
	// IgnoredGoFiles has the generated files, among others.
	IgnoredGoFiles []string
	DepOnly        bool
	Module         *module
	Error          *struct{ Pos, Err string }
}

type module struct {
	Main         bool
	Dir, Version string
	Replace      *module
}

// FirstParty reports whether the package is in the main module or workspace.
func (p *Package) FirstParty() bool { return p.Module != nil && p.Module.Main }

// Editable reports whether the package's files are the user's, not the module cache's or vendored.
func (p *Package) Editable() bool {
	m := p.Module
	return p.FirstParty() || m != nil && m.Dir != "" && m.Replace != nil && m.Replace.Version == ""
}

// Listing holds the packages that some patterns match, and all that they import.
type Listing struct {
	// Matches holds the import paths that the patterns match.
	Matches  []string
	Packages map[string]*Package

	workDir string
}

// List runs go list in the working directory.
func List(patterns []string) (*Listing, error) {
	for _, pattern := range patterns {
		// go list would call the package command-line-arguments, and that name would be in the output.
		if info, err := os.Stat(pattern); err == nil && !info.IsDir() && strings.HasSuffix(pattern, ".go") {
			dir := filepath.Dir(pattern)
			if filepath.IsLocal(dir) && dir != "." {
				dir = "./" + filepath.ToSlash(dir)
			}
			return nil, finding.New(finding.Position{File: pattern}, "name its package instead: "+dir, "this is a file, but the arguments are packages")
		}
	}
	cmd := exec.Command("go", append([]string{
		"list", "-e", "-deps", "-pgo=off", "-buildvcs=false", "-tags=" + source.BuildTag,
		"-json=ImportPath,Dir,GoFiles,CgoFiles,IgnoredGoFiles,Imports,DepOnly,Module,Error", "--",
	}, patterns...)...)
	// go list is short-lived, so it can collect garbage less often. A GOGC of the user's comes later, and so wins.
	cmd.Stderr, cmd.Env = os.Stderr, append([]string{"GOGC=400"}, os.Environ()...)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	l := &Listing{Packages: map[string]*Package{}}
	if l.workDir, err = os.Getwd(); err != nil {
		return nil, err
	}
	var errs []error
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := &Package{}
		if err := decoder.Decode(p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		l.Packages[p.ImportPath] = p
		// A folder with only tests matches a pattern too.
		if p.DepOnly || p.Error == nil && len(p.GoFiles)+len(p.CgoFiles) == 0 {
			continue
		}
		l.Matches = append(l.Matches, p.ImportPath)
		// The summary says more about a syntax error than go list does.
		if p.Error != nil && (len(p.GoFiles) == 0 || p.Error.Pos == "" && !l.hasSyntaxError(p)) {
			errs = append(errs, errors.New(strings.TrimPrefix(p.Error.Pos+": "+p.Error.Err, ": ")))
		}
	}
	if l.Matches == nil {
		errs = append(errs, fmt.Errorf("no package matches %s", strings.Join(patterns, " ")))
	}
	return l, errors.Join(errs...)
}

func (l *Listing) hasSyntaxError(p *Package) bool {
	s, err := summary.Summarize(l.Files(p), source.Options{FirstParty: true})
	return err == nil && s.Errors != nil
}

// Files returns a package's files, relative to the working directory if they are the user's.
func (l *Listing) Files(p *Package) []string {
	dir := p.Dir
	if rel, err := filepath.Rel(l.workDir, dir); err == nil && p.FirstParty() {
		dir = rel
	}
	var files []string
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		files = append(files, filepath.Join(dir, name))
	}
	return files
}

// Summary is a universe.Source.
func (l *Listing) Summary(importPath string) (*summary.Package, error) {
	p := l.Packages[importPath]
	if p == nil || len(p.GoFiles)+len(p.CgoFiles) == 0 {
		return nil, nil
	}
	return summary.Summarize(l.Files(p), source.Options{FirstParty: p.FirstParty()})
}

// Ignored returns the summary of the files that Summary leaves out for their build constraints.
func (l *Listing) Ignored(importPath string) (*summary.Package, error) {
	var files []string
	if p := l.Packages[importPath]; p != nil {
		for _, name := range p.IgnoredGoFiles {
			files = append(files, filepath.Join(p.Dir, name))
		}
	}
	return summary.Summarize(files, source.Options{})
}

// Importers returns the packages that import the given one, directly or not.
func (l *Listing) Importers(importPath string) map[string]bool {
	direct := map[string][]string{}
	for _, p := range l.Packages {
		for _, imported := range p.Imports {
			direct[imported] = append(direct[imported], p.ImportPath)
		}
	}
	all := map[string]bool{}
	for todo := direct[importPath]; len(todo) > 0; todo = todo[1:] {
		if !all[todo[0]] {
			all[todo[0]], todo = true, append(todo, direct[todo[0]]...)
		}
	}
	return all
}
