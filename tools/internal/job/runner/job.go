// Package runner runs a generator, unmodified, on staged packages.
//
// The tool gets a folder with nothing but its job, and a PATH with nothing but what was declared. The program that
// calls Run also stands in for the go command there.
package runner

import (
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
)

// Sources is the folder of a run that has a folder per import path.
const Sources = "src"

// A Job is all that a run depends on, besides the programs. Its paths are relative to the run's folder.
type Job struct {
	// Tool is the program's name, which it may write into its files. A job without one does nothing.
	Tool         string
	Args         []string
	GOOS, GOARCH string
	// IsIdle is true if there is nothing to run the tool for.
	IsIdle bool
	// Dir is where the tool starts, and Output the folder whose new files are the result.
	Dir, Output string
	Packages    []stage.Package
	// RefusesParts makes it an error if the tool loads by name a package that isn't whole.
	RefusesParts bool
	// UsesDriver is the generator's attribute.
	UsesDriver bool
	// Files holds the other inputs.
	Files []stage.File
	// Patchable holds those of them in Output that the tool may write again, and so make a part of the result.
	Patchable []string
}

// Package returns nil if the job has no such package.
func (j *Job) Package(importPath string) *stage.Package {
	if i := slices.IndexFunc(j.Packages, func(p stage.Package) bool { return p.Path == importPath }); i >= 0 {
		return &j.Packages[i]
	}
	return nil
}

// A Result is what a tool did.
type Result struct {
	// Files is sorted, by paths relative to the job's Output.
	Files []stage.File
	// Strays holds the new files outside Output, and Edited the inputs that were changed or removed.
	Strays, Edited []string
	// Unstable holds those of Files that have the path of the run's folder, which is another each time.
	Unstable []string
	Log      string
	Failed   bool
}

// File returns the text of one of the files, and whether the tool wrote it.
func (r *Result) File(name string) (string, bool) {
	if i := slices.IndexFunc(r.Files, func(f stage.File) bool { return f.Name == name }); i >= 0 {
		return r.Files[i].Text, true
	}
	return "", false
}

// Cacheable returns what KubeGen may keep of a result. No exit status shows that a failure would recur, so of that
// it keeps only that the job isn't done. KubeCheck, which knows the real lines, then runs the tool again.
func (r *Result) Cacheable() *Result {
	if r.Failed {
		return &Result{Failed: true}
	}
	return r
}
