package standin

import (
	"encoding/json"
	"fmt"
	"go/build"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// NoCommand is in the error for what the stand-in can't do.
const NoCommand = "a generator has only go list, go env and go version"

// Go does what the go command would in a folder.
func (w *World) Go(dir string, args []string, out io.Writer) error {
	switch args = append(slices.Clip(args), ""); args[0] {
	case "list":
		return w.list(dir, args[1:len(args)-1], out)
	case "env":
		return w.env(args[1:len(args)-1], out)
	case "version":
		_, err := fmt.Fprintf(out, "go version %s %s/%s\n", build.Default.ReleaseTags[len(build.Default.ReleaseTags)-1], w.GOOS, w.GOARCH)
		return err
	}
	return fmt.Errorf("go %s: %s", args[0], NoCommand)
}

// goEnv has go/build and goimports look among the staged packages, and nowhere else.
func (w *World) goEnv() [][2]string {
	return [][2]string{{"GO111MODULE", "off"}, {"GOARCH", w.GOARCH}, {"GOOS", w.GOOS}, {"GOPATH", w.Dir}, {"GOROOT", filepath.Join(w.Dir, "none")}}
}

func (w *World) env(args []string, out io.Writer) error {
	values := map[string]string{}
	for _, variable := range w.goEnv() {
		values[variable[0]] = variable[1]
	}
	if slices.Contains(args, "-json") {
		return json.NewEncoder(out).Encode(values)
	}
	var text strings.Builder
	for _, name := range args {
		text.WriteString(values[name] + "\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}
