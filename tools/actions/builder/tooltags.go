package main

import (
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/action"
)

// Toolchain holds the values that rules_go gives the compiler as GOEXPERIMENT, GOAMD64 and GOARM.
type Toolchain struct{ Experiments, AMD64, ARM string }

const toolTagsStep = "tooltags"

var knownToolTags = map[string][]string{}

// toolTags returns the build tags that the compiler sets by itself, such as goexperiment.jsonv2.
// They differ by Go version and platform. go/build works them out, but only at start-up and from
// the environment, so this program starts itself once with the compiler's environment.
func toolTags(s reduceSettings) ([]string, error) {
	env := []string{"GOOS=" + s.GOOS, "GOARCH=" + s.GOARCH, "GOEXPERIMENT=" + s.Experiments, "GOAMD64=" + s.AMD64, "GOARM=" + s.ARM}
	key := strings.Join(env, " ")
	if knownToolTags[key] == nil {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		cmd := exec.Command(self, toolTagsStep, "{}")
		cmd.Env, cmd.Stderr = env, os.Stderr
		out, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("finding the compiler's build tags: %w", err)
		}
		knownToolTags[key] = strings.Fields(string(out))
	}
	return knownToolTags[key], nil
}

func printToolTags(string, action.Paths) error {
	_, err := fmt.Println(strings.Join(build.Default.ToolTags, " "))
	return err
}
