// Package bazel lets a program under `bazel run` call Bazel again.
package bazel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Client runs Bazel in one workspace. What Bazel says goes to Stderr.
type Client struct {
	Dir string
	// Startup holds the options that go before the command.
	Startup []string
	// Flags holds the user's, which go after it.
	Flags  []string
	Stderr io.Writer
}

// Caller returns a Client for the folder in which the user typed `bazel run`.
func Caller(flags []string) Client {
	return Client{Dir: os.Getenv("BUILD_WORKING_DIRECTORY"), Flags: flags, Stderr: os.Stderr}
}

var addedByRun = []string{"BUILD_EXECROOT", "BUILD_ID", "BUILD_WORKING_DIRECTORY", "BUILD_WORKSPACE_DIRECTORY"}

// Command returns a Bazel command that isn't started yet.
func (c Client) Command(ctx context.Context, command string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("BAZEL"), os.Getenv("BAZEL_REAL"), "bazel"), slices.Concat(c.Startup, []string{command}, c.Flags, args)...)
	cmd.Dir, cmd.Stderr = c.Dir, c.Stderr
	// Bazel 9.0 and 9.1 analyse everything again if any variable differs from the user's last command.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(addedByRun, name)
	})
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

// Lines runs a command quietly, and returns the lines of its output.
func (c Client) Lines(ctx context.Context, command string, args ...string) ([]string, error) {
	out, err := c.Command(ctx, command, append([]string{"--ui_event_filters=-info", "--noshow_progress"}, args...)...).Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%w\n  set BAZEL to the program that you run Bazel with", err)
	}
	if err != nil {
		return nil, fmt.Errorf("bazel %s: %w", command, err)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' || r == '\r' }), nil
}

// An Output is a default output of a target. Name is a path from the target's package.
type Output struct{ Label, Name, Path string }

// Outputs builds targets, and returns their default outputs with absolute paths. It skips those that
// are for another platform, and runs no validation.
func (c Client) Outputs(ctx context.Context, labels []string) ([]Output, error) {
	return c.outputs(ctx, labels, `name, f in [(f.basename, f) for f in target.files.to_list()]`)
}

// Copies is Outputs for targets that have a CopiesInfo. Each Name is where the output belongs in the source tree.
func (c Client) Copies(ctx context.Context, labels []string) ([]Output, error) {
	return c.outputs(ctx, labels, `key, info in (providers(target) or {}).items() if key.endswith("%CopiesInfo") for name, f in info.files.items()`)
}

// buildFlags are the same for building and for asking, or Bazel would analyse again.
var buildFlags = []string{"--skip_incompatible_explicit_targets", "--norun_validations", "--remote_download_outputs=toplevel"}

// Describe returns, by label, the lines that a Starlark expression gives for each target.
func (c Client) Describe(ctx context.Context, labels []string, lines string) (map[string][]string, error) {
	if len(labels) == 0 {
		return nil, nil
	}
	expression := `"\n".join(["//%s:%s\t%s" % (target.label.package, target.label.name, line) for line in ` + lines + `])`
	printed, err := c.Lines(ctx, "cquery", slices.Concat(buildFlags, []string{"--output=starlark", "--starlark:expr=" + expression, "config(" + set(labels) + ", target)"})...)
	described := map[string][]string{}
	for _, line := range printed {
		if label, text, found := strings.Cut(line, "\t"); found {
			described[label] = append(described[label], text)
		}
	}
	return described, err
}

// outputs takes the end of a Starlark comprehension that gives each name and f of a target.
func (c Client) outputs(ctx context.Context, labels []string, loop string) (outputs []Output, err error) {
	if len(labels) == 0 {
		return nil, nil
	}
	// These come after the user's flags, of which --nobuild or --output_groups would leave old outputs to be read.
	if _, err := c.Lines(ctx, "build", slices.Concat(buildFlags, []string{"--show_result=0", "--build", "--output_groups=+default"}, labels)...); err != nil {
		return nil, err
	}
	described, err := c.Describe(ctx, labels, `["%s\t%s" % (name, f.path) for `+loop+`]`)
	if err != nil {
		return nil, err
	}
	root, err := c.Lines(ctx, "info", "execution_root")
	if err != nil {
		return nil, err
	}
	for _, label := range slices.Sorted(maps.Keys(described)) {
		for _, line := range described[label] {
			name, path, _ := strings.Cut(line, "\t")
			outputs = append(outputs, Output{label, name, filepath.Join(root[0], path)})
		}
	}
	return outputs, nil
}
