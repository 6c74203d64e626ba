package runner

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/standin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Programs holds the paths of what a run starts.
type Programs struct {
	Tool string
	// OnPath holds the programs that the tool may start by name.
	OnPath []string
	// Self must call standin.Serve first of all.
	Self string
}

// scratch is the folder of a run that the tool has for its home and its temporary files.
const scratch = "tmp"

// Run does a job in a temporary folder below parent.
func Run(job *Job, programs Programs, parent string) (result *Result, err error) {
	if job.Tool == "" || job.IsIdle {
		return &Result{}, nil
	}
	dir, err := os.MkdirTemp(parent, "kubegen")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	// A tool compares the folder that it is in with those of its packages.
	if dir, err = realPath(dir); err != nil {
		return nil, err
	}
	inputs, err := layOut(job, dir)
	if err != nil {
		return nil, err
	}
	cmd, err := command(job, programs, dir)
	if err != nil {
		return nil, err
	}
	output, err := cmd.CombinedOutput()
	if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || !exit.Exited()) {
		return nil, fmt.Errorf("%s: %w\n%s", job.Tool, err, output)
	}
	// Tools log some errors and go on, so even a run that exits with 0 may have lost a file.
	if cause := shortage.Find(output); cause != nil {
		return nil, finding.New(finding.Position{}, "free some, and build again", "%s lacked resources: %s\n%s", job.Tool, cause, cleanLog(string(output), dir))
	}
	result = &Result{Log: cleanLog(string(output), dir), Failed: err != nil}
	return result, result.collect(job, dir, inputs)
}

// shortage matches what the system and Go's runtime say when the machine, and not the input, is at fault.
var shortage = regexp.MustCompile(`no space left on device|disk quota exceeded|cannot allocate memory|too many open files|resource temporarily unavailable|fatal error: (runtime: )?out of memory`)

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path, err
	}
	return filepath.EvalSymlinks(absolute)
}

func command(job *Job, programs Programs, dir string) (*exec.Cmd, error) {
	world := standin.World{Dir: dir, Sources: filepath.Join(dir, Sources), GOOS: job.GOOS, GOARCH: job.GOARCH, RefusesParts: job.RefusesParts, HasDriver: job.UsesDriver}
	for _, p := range job.Packages {
		listed := standin.Package{Path: p.Path, Name: p.Name, Imports: p.Imports, IsWhole: p.IsWhole}
		for _, f := range p.Files {
			listed.Files = append(listed.Files, f.Name)
		}
		world.Packages = append(world.Packages, listed)
	}
	env, err := world.Install(programs.Self, programs.OnPath)
	if err != nil {
		return nil, err
	}
	// The run is short, so trade memory for fewer collections.
	env = append(env, "GOGC=300", "HOME="+filepath.Join(dir, scratch), "TMPDIR="+filepath.Join(dir, scratch))
	if p := job.Package(strings.TrimPrefix(job.Dir, Sources+"/")); p != nil {
		env = append(env, "GOPACKAGE="+p.Name)
	}
	tool, err := filepath.Abs(programs.Tool)
	return &exec.Cmd{Path: tool, Args: append([]string{job.Tool}, job.Args...), Dir: filepath.Join(dir, job.Dir), Env: append(env, standin.Runfiles(tool))}, err
}
