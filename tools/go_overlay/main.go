// Command go_overlay builds all generated Go of the workspace, and runs the go command with that in an
// overlay. Without arguments, it prints the flag that does the same for other tools. Flags before go's command go to Bazel.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/atomicfile"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/workspace/bazel"
)

func main() {
	err := run(os.Args[1:])
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.Exited() {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	var bazelFlags []string
	for flag, rest := bazel.CutFlag(args); flag != nil; flag, rest = bazel.CutFlag(args) {
		bazelFlags, args = append(bazelFlags, flag...), rest
	}
	overlay, err := writeOverlay(context.Background(), bazel.Caller(bazelFlags))
	if err != nil {
		return errors.New(err.Error()) // so that only go's own status is passed on
	}
	option := "-overlay=" + overlay
	if strings.Contains(option, " ") {
		option = "'" + option + "'"
	}
	if len(args) == 0 {
		_, err := fmt.Println(option)
		return err
	}
	// Outlive Ctrl-C: the terminal sends it to go too, whose exit status is then passed on.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Getenv("BUILD_WORKING_DIRECTORY"), os.Stdin, os.Stdout, os.Stderr
	// GOFLAGS reaches the go commands that a test or a tool starts. Setting it hides `go env -w`'s, so ask for that.
	flags, err := exec.Command("go", "env", "GOFLAGS").Output()
	if err != nil {
		return err
	}
	cmd.Env = append(cmd.Environ(), "GOFLAGS="+strings.TrimSpace(string(flags)+" "+option))
	return cmd.Run()
}

// query finds the rules whose outputs belong in the source tree: those that a library embeds, those that write several files, and a
// go_openapi_library that stands in for a go_library.
const query = `let built = %s in kind("^(go_openapi_library|go_kube_library) rule$", labels(embed, $built) ^ //...) + kind("^(go_generated_files|go_kube_clients) rule$", $built)
	+ (attr(srcs, "^\[\]$", kind("^go_openapi_library rule$", $built)) - siblings(kind("^go_library rule$", //...)))`

func writeOverlay(ctx context.Context, caller bazel.Client) (path string, err error) {
	labels, err := caller.Query(ctx, fmt.Sprintf(query, bazel.Named(nil)))
	if err != nil {
		return "", err
	}
	outputs, err := caller.Copies(ctx, labels)
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for _, out := range outputs {
		pkg, _, _ := strings.Cut(strings.TrimPrefix(out.Label, "//"), ":")
		if err := add(replace, filepath.Join(os.Getenv("BUILD_WORKSPACE_DIRECTORY"), pkg, out.Name), out.Path); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	base, err := caller.Lines(ctx, "info", "output_base")
	if err != nil {
		return "", err
	}
	path = filepath.Join(base[0], "go_overlay.json")
	return path, atomicfile.Write(path, data)
}

// add maps a file, or the files of a folder, to a path in the workspace.
func add(replace map[string]string, copied, built string) error {
	return filepath.WalkDir(built, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := filepath.Join(copied, strings.TrimPrefix(file, built))
		if replace[name] = file; filepath.Ext(name) != ".go" {
			return nil
		}
		// go test and go vet start in a package's folder. So it must exist, and Git ignores it while it is empty.
		return os.MkdirAll(filepath.Dir(name), 0o755)
	})
}
