package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const commitAll = "git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test"

// commitCheckout returns a repository of the working tree, so that uncommitted changes are tested too.
func commitCheckout(t *testing.T) string {
	t.Helper()
	repo := t.TempDir()
	h.Run(t, h.Path(), "sh", "-c", `git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$0"`, repo)
	h.Run(t, repo, "sh", "-c", "git init -q && "+commitAll)
	return repo
}

func TestReleaseNamesAMissingMaintainer(t *testing.T) {
	repo := commitCheckout(t)
	h.Write(t, filepath.Join(repo, ".bcr/metadata.template.json"), "{\n  \"maintainers\": [\n    {\"name\": \"test\"}\n  ]\n}\n")
	h.Write(t, filepath.Join(repo, ".bcr/rules/swagger/metadata.template.json"), `{"maintainers": []}`)
	h.Run(t, repo, "sh", "-c", commitAll)
	_, said, err := h.Try(repo, nil, "tools/release", t.TempDir())
	h.Check(t, err)
	if !strings.HasPrefix(said, ".bcr/rules/swagger/metadata.template.json: it names no maintainer") {
		t.Errorf("it said:\n%s", said)
	}
}

// The registry's machines have no Go.
func TestPresubmitDownloadsGo(t *testing.T) {
	for _, module := range []string{".", "rules/swagger"} {
		var presubmit struct {
			Module struct {
				Path  string `yaml:"module_path"`
				Tasks map[string]struct {
					Commands []string `yaml:"shell_commands"`
				}
			} `yaml:"bcr_test_module"`
		}
		h.Check(t, yaml.Unmarshal([]byte(h.Read(t, h.Path(".bcr", module, "presubmit.yml"))), &presubmit))
		if len(presubmit.Module.Tasks) == 0 {
			t.Errorf("%s has no tasks", module)
		}
		for name, task := range presubmit.Module.Tasks {
			dir := t.TempDir()
			h.Copy(t, h.Path(module, presubmit.Module.Path), dir)
			h.Run(t, dir, "sh", "-ec", strings.Join(task.Commands, "\n"))
			if got := h.Read(t, dir, "MODULE.bazel"); strings.Contains(got, "go_sdk.host(") || !strings.Contains(got, "go_sdk.from_file(") {
				t.Errorf("%s of %s runs with:\n%s", name, module, got)
			}
		}
	}
}
