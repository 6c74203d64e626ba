package runner

import (
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
)

// serveGoEnv stands in for `go env -json`. An older gengo has goimports add the imports that a generator left
// out, and goimports fails without that command. With this answer, it looks in its own table of the
// standard library and among the job's sources, and nowhere else.
func serveGoEnv(dir string, args []string, out io.Writer) error {
	if len(args) == 0 || args[0] != "env" {
		return errors.New("a generator that Bazel runs has no go command")
	}
	return json.NewEncoder(out).Encode(map[string]string{"GO111MODULE": "off", "GOPATH": dir, "GOROOT": filepath.Join(dir, "none")})
}
