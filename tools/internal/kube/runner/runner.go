// Package runner runs a generator, unmodified, on staged packages.
//
// Every generator loads through go/packages, which obeys GOPACKAGESDRIVER. The program that calls Run
// is that driver too, so the generator needs no go command and sees nothing but its job.
package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// The folders and files of a run, relative to where the tool starts.
const (
	// Sources has a folder per import path.
	Sources = "src"
	Header  = "header.txt"
	Out     = "out"
)

// A Job is all that a run depends on, besides the tool itself.
type Job struct {
	// Tool is the program's name, which it writes into its files. A job without one does nothing.
	Tool     string
	Args     []string
	GOARCH   string
	Packages []stage.Package
	// Files holds other inputs, by relative path.
	Files []stage.File
	// Output is the folder whose new files are the result.
	Output string
}

// A Plan is a job with what KubeCheck needs to know of it.
type Plan struct {
	Job Job
	// Inputs holds the packages that it is for.
	Inputs  []string
	Origins stage.Origins
	// Notes holds the warnings from planning.
	Notes finding.List
	// Lenders holds the packages whose hand-written functions the tool may call.
	Lenders []string
	Guards  []Guard
}

// A Guard makes it an error if the output calls a function. Only a run shows whether it does.
type Guard struct {
	Function stage.Name
	// Problem ends the sentence "The field needs the function, ...".
	Problem, Remedy string
}

// NewPlan returns the plan for a job, with the selection's packages staged in it.
func NewPlan(s *stage.Selection, job Job, inputs ...string) (plan Plan, err error) {
	plan = Plan{Job: job, Inputs: inputs}
	plan.Job.Packages, plan.Origins, err = s.Finish()
	return plan, err
}

// A Result is what a tool did.
type Result struct {
	// Files is sorted, by paths relative to the job's Output.
	Files  []stage.File
	Log    string
	Failed bool
}

// Programs holds the paths of what a run starts. Driver must call ServeIfDriver.
type Programs struct{ Tool, Gofmt, Driver string }

// Run does a job in a temporary folder below dir.
func Run(job *Job, programs Programs, dir string) (result Result, err error) {
	if job.Tool == "" {
		return result, nil
	}
	if dir, err = os.MkdirTemp(dir, "kubegen"); err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	for _, path := range []*string{&dir, &programs.Tool, &programs.Gofmt, &programs.Driver} {
		if *path, err = filepath.Abs(*path); err != nil {
			return result, err
		}
	}
	inputs, err := layOut(job, dir)
	if err != nil {
		return result, err
	}
	// gengo runs gofmt -s from PATH, and without it writes other bytes.
	if err := os.Symlink(programs.Gofmt, filepath.Join(dir, filepath.Base(programs.Gofmt))); err != nil {
		return result, err
	}
	if err := os.Symlink(programs.Driver, filepath.Join(dir, "go"+filepath.Ext(programs.Gofmt))); err != nil {
		return result, err
	}
	cmd := &exec.Cmd{Path: programs.Tool, Args: append([]string{job.Tool}, job.Args...), Dir: dir, Env: []string{
		"PATH=" + dir, "GOPACKAGESDRIVER=" + programs.Driver, manifestVariable + "=" + filepath.Join(dir, manifestFile),
		"GOGC=300", // the run is short, so trade memory for fewer collections
	}}
	output, err := cmd.CombinedOutput()
	if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || !exit.Exited()) {
		return result, fmt.Errorf("%s: %w\n%s", job.Tool, err, output)
	}
	// Tools log some errors and go on, so even a run that exits with 0 may have lost a file.
	if cause := shortage.Find(output); cause != nil {
		return result, finding.New(finding.Position{}, "free some, and build again", "%s lacked resources: %s\n%s", job.Tool, cause, cleanLog(string(output), dir))
	}
	result = Result{Log: cleanLog(string(output), dir), Failed: err != nil}
	result.Files, err = collect(dir, job.Output, inputs)
	return result, err
}

// shortage matches what the system and Go's runtime say when the machine, and not the input, is at fault.
var shortage = regexp.MustCompile(`no space left on device|disk quota exceeded|cannot allocate memory|too many open files|resource temporarily unavailable|fatal error: (runtime: )?out of memory`)

// Cacheable returns what KubeGen may keep of a result. No exit status shows that a failure would recur, so of that
// it keeps only that the job isn't done. KubeCheck, which knows the real lines, then runs the tool again.
func (r Result) Cacheable() Result {
	if r.Failed {
		return Result{Failed: true}
	}
	return r
}

// layOut writes a job's files, and returns their paths.
func layOut(job *Job, dir string) (written map[string]bool, err error) {
	manifest, err := newManifest(job, dir)
	if err != nil {
		return nil, err
	}
	files := append(slices.Clone(job.Files), stage.File{Name: manifestFile, Text: string(manifest)})
	for _, p := range job.Packages {
		for _, f := range p.Files {
			files = append(files, stage.File{Name: path.Join(Sources, p.Path, f.Name), Text: f.Text})
		}
	}
	written = map[string]bool{}
	for _, f := range files {
		written[f.Name] = true
	}
	return written, errors.Join(Write(dir, files), os.MkdirAll(filepath.Join(dir, job.Output), 0o755))
}

// Write creates files below a folder.
func Write(dir string, files []stage.File) error {
	for _, f := range files {
		if !filepath.IsLocal(f.Name) {
			return fmt.Errorf("%s is not a path inside the folder", f.Name)
		}
		path := filepath.Join(dir, f.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(f.Text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func collect(dir, output string, inputs map[string]bool) (files []stage.File, err error) {
	tree := os.DirFS(dir)
	err = fs.WalkDir(tree, output, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || inputs[name] {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		files = append(files, stage.File{Name: strings.TrimPrefix(name, output+"/"), Text: string(data)})
		return err
	})
	return files, err
}
