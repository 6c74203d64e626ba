// Package truth checks the warnings against reality: it compiles types and their definitions, and gives
// what encoding/json writes to kube-openapi's validator and to server-side apply.
package truth

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// newModule returns a module m that can import Kubernetes' libraries and the judge.
func newModule(t *testing.T) string {
	dir := t.TempDir()
	module := strings.NewReplacer("module "+h.Module+"/tools/tests", "module m", "=> ../..", "=> "+h.Path()).Replace(h.Read(t, h.Path("tools/tests/go.mod")))
	h.Write(t, filepath.Join(dir, "go.mod"), module+fmt.Sprintf("\nrequire %s/tools/tests v0.0.0\n\nreplace %[1]s/tools/tests => %s\n", h.Module, h.Path("tools/tests")))
	h.Write(t, filepath.Join(dir, "go.sum"), h.Read(t, h.Path("tools/tests/go.sum")))
	return dir
}

// A warning is one that the command printed.
type warning struct{ file, message, code string }

var warningLine = regexp.MustCompile(`(?m)^(\S+):\d+: warning: (.*) \[(.*)\]$`)

// generate writes the definitions of a folder into its subfolder out, and returns every warning.
func generate(t *testing.T, v h.Version, dir, folder string, args ...string) (found []warning) {
	t.Helper()
	for _, code := range warnings.Codes() {
		args = slices.Insert(args, 0, "--warning="+code+"=warn")
	}
	out := h.Generate(t, v.Ours(t), dir, "m/"+folder+"/out", append(args, "./"+folder)...)
	h.Write(t, filepath.Join(dir, folder, "out/out.go"), out.Definitions)
	for _, m := range warningLine.FindAllStringSubmatch(out.Stderr, -1) {
		found = append(found, warning{m[1], m[2], m[3]})
	}
	return found
}

// judge compiles the folders into one program. Each has Samples, a map from a name to values of one
// type. The result says, by folder/name, what is wrong with the first value that fails.
func judge(t *testing.T, dir string, folders ...string) (faults map[string]string) {
	t.Helper()
	var imports, calls string
	for i, folder := range folders {
		imports += fmt.Sprintf("import in%d \"m/%s\"\nimport out%[1]d \"m/%[2]s/out\"\n", i, folder)
		calls += fmt.Sprintf("faults.Add(%q, out%d.GetOpenAPIDefinitions, in%[2]d.Samples)\n", folder, i)
	}
	h.Write(t, filepath.Join(dir, "main.go"), fmt.Sprintf(
		"package main\nimport \"%s/tools/tests/truth/judge\"\n%sfunc main() {\nfaults := judge.Faults{}\n%sfaults.Print()\n}\n", h.Module, imports, calls))
	h.Check(t, json.Unmarshal([]byte(h.Run(t, dir, "go", "run", ".")), &faults))
	return faults
}

// source returns a Go file that imports the packages that its declarations name.
func source(declarations string) string {
	text := "package v1\n\n"
	for _, path := range []string{"encoding/json", "math/big", "net", "net/netip", "net/url", "time", "k8s.io/apimachinery/pkg/runtime", "k8s.io/apimachinery/pkg/util/intstr"} {
		if regexp.MustCompile(`\b` + filepath.Base(path) + `\.[A-Z]`).MatchString(declarations) {
			text += fmt.Sprintf("import %q\n", path)
		}
	}
	return text + "\n" + strings.ReplaceAll(declarations, "~", "`")
}
