// Package action is the entry point that the programs behind Bazel actions share.
package action

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Main runs the step that the command line names. The next argument is the step's settings as
// JSON, so that users' text stays text. The rest are paths, which Bazel may rewrite, and so are plain.
// All may come from a parameter file, or from Bazel's requests to a persistent worker.
func Main(steps map[string]Step) {
	if slices.Equal(os.Args[1:], []string{"--persistent_worker"}) {
		os.Exit(exitCode(serve(steps, os.Stdin, os.Stdout)))
	}
	// A rule can give the target that users run an environment, but no arguments.
	if step := os.Getenv("OPENAPI_STEP"); step != "" {
		os.Exit(exitCode(run(steps, []string{step, os.Getenv("OPENAPI_SETTINGS")})))
	}
	os.Exit(exitCode(run(steps, os.Args[1:])))
}

// exitCode also prints the error.
func exitCode(err error) int {
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, err)
	return 1
}

// A Step takes its undecoded settings and its paths.
type Step func(settings string, paths Paths) error

// With decodes the settings for a step.
func With[Settings any](step func(Settings, Paths) error) Step {
	return func(text string, paths Paths) error {
		var settings Settings
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&settings); err != nil {
			return fmt.Errorf("settings: %w", err)
		}
		return step(settings, paths)
	}
}

// Paths holds the arguments of the form role=path, by role.
type Paths map[string][]string

// One returns the path in a role that has at most one.
func (p Paths) One(role string) string {
	if len(p[role]) == 0 {
		return ""
	}
	return p[role][0]
}

// Write creates the output in a role.
func (p Paths) Write(role string, data []byte) error { return os.WriteFile(p.One(role), data, 0o644) }

func run(steps map[string]Step, args []string) error {
	if len(args) == 1 && strings.HasPrefix(args[0], "@") {
		data, err := os.ReadFile(args[0][1:])
		if err != nil {
			return err
		}
		args = strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	}
	if len(args) < 2 || steps[args[0]] == nil {
		return fmt.Errorf("this program is run by the rules of rules_go_openapi; got arguments %q", args)
	}
	paths := Paths{}
	for _, arg := range args[2:] {
		role, path, _ := strings.Cut(arg, "=")
		paths[role] = append(paths[role], path)
	}
	return steps[args[0]](args[1], paths)
}
