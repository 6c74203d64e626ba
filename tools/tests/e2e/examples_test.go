package e2e

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// checkExample runs Gazelle, the tests and the linter on an example that calls generated code. It returns what the tests printed.
func checkExample(t *testing.T, w *h.Workspace) string {
	t.Helper()
	w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
	printed := w.Run(t, "test", "//...", "--test_output=all", "--test_arg=-test.v")
	t.Run("lint", func(t *testing.T) { lint(t, w) })
	return printed
}

// lint gives golangci-lint, which reads no overlay, a copy that has the generated files.
func lint(t *testing.T, w *h.Workspace) {
	flag, _, err := w.Try("run", "@rules_go_openapi//:go")
	h.Check(t, err)
	var overlay struct{ Replace map[string]string }
	h.Check(t, json.Unmarshal([]byte(h.Read(t, strings.TrimPrefix(strings.TrimSpace(flag), "-overlay="))), &overlay))
	dir := t.TempDir()
	h.Copy(t, w.Dir, dir)
	for name, built := range overlay.Replace {
		inner, err := filepath.Rel(w.Dir, name)
		h.Check(t, err)
		h.Write(t, filepath.Join(dir, inner), h.Read(t, built))
	}
	h.Run(t, dir, "go", "mod", "tidy")
	h.Run(t, dir, "golangci-lint", "run", "--allow-parallel-runners", "--config", h.Path(".golangci.yml"), "./...")
}

// useOperatorModules gives a workspace the versions of examples/operator, so that client-go is compiled once, and these tools.
func useOperatorModules(t *testing.T, w *h.Workspace, module string, tools ...string) {
	t.Helper()
	goMod, _, _ := strings.Cut(strings.Replace(h.Read(t, h.Path("examples/operator/go.mod")), "example.com/operator", module, 1), "tool (")
	h.Write(t, w.Path("go.mod"), goMod+"tool "+strings.Join(tools, "\ntool ")+"\n")
	h.Write(t, w.Path("go.sum"), h.Read(t, h.Path("examples/operator/go.sum")))
	h.Run(t, w.Dir, "go", "list", "-mod=mod", "-deps", "tool") // adds what the tools need
}
