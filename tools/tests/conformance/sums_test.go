package conformance

import (
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// TestChecksums is for a user whose go.sum has nothing for the generator: see deps.work.
func TestChecksums(t *testing.T) {
	sums := "\n" + h.Read(t, h.Path("go.sum")) + h.Read(t, h.Path("deps.work.sum"))
	var summed []string
	for line := range strings.Lines(sums) {
		if fields := strings.Fields(line); len(fields) == 3 && !strings.HasSuffix(fields[1], "/go.mod") {
			summed = append(summed, fields[0])
		}
	}
	for _, v := range h.Versions() {
		linked := h.Run(t, v.BuildModule(t), "go", "list", "-e", "-deps", "-f", "{{with .Module}}{{if .Sum}}{{.Path}} {{.Version}} {{.Sum}}{{end}}{{end}}",
			h.Module+"/tools/openapi-gen", h.Module+"/tools/actions/...", "k8s.io/kube-openapi/pkg/common")
		lines := slices.Compact(slices.Sorted(strings.Lines(linked)))
		if len(lines) < 10 {
			t.Fatalf("%s links only:\n%s", v.Name, linked)
		}
		for _, line := range lines {
			if fields := strings.Fields(line); len(fields) > 0 && !slices.Contains(summed, fields[0]) {
				t.Errorf("for %s, add to deps.work.sum: %s", v.Name, line)
			}
		}
	}
}
