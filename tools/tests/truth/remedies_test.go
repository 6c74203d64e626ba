package truth

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// TestRemedies applies each warning's remedy to a case of it. testdata/remedies.txtar says how they are written.
func TestRemedies(t *testing.T) {
	dir, archive := newModule(t), txtar.Parse([]byte(h.Read(t, "../testdata/remedies.txtar")))
	h.Write(t, filepath.Join(dir, "dep/dep.go"), "package dep\n\n// +enum\ntype Color string\n\nconst Red Color = \"Red\"\n\ntype Box[V any] struct {\n\tValue V `json:\"value\"`\n}\n")
	// The other rules' codes have their cases in testdata/kube.
	untested := append(slices.Clone(warnings.OfOpenAPI), "map-of-any")
	var fixed []string
	for i, file := range archive.Files {
		code, _, _ := strings.Cut(file.Name, " ")
		untested = slices.DeleteFunc(untested, func(other string) bool { return other == code })
		t.Run(file.Name, func(t *testing.T) {
			before, after := fmt.Sprint("before", i), fmt.Sprint("after", i)
			v := h.V37
			if strings.HasSuffix(file.Name, h.V35.Name) {
				v = h.V35
			}
			args := writeSide(t, dir, before, string(file.Data), "-")
			if code == "map-of-any" {
				_, stderr, _ := h.Try(dir, nil, h.V37.Ours(t), "--output-dir", t.TempDir(), "--output-pkg", "m/out", "./"+before)
				h.Contains(t, stderr, "types.go:", "use runtime.RawExtension")
			} else if found := generate(t, v, dir, before, args...); !slices.ContainsFunc(found, func(w warning) bool { return w.code == code }) {
				t.Errorf("before the remedy: %v", found)
			}
			if found := generate(t, v, dir, after, writeSide(t, dir, after, string(file.Data), "+")...); found != nil {
				t.Errorf("after the remedy: %v", found)
			}
			fixed = append(fixed, after)
		})
	}
	faults := judge(t, dir, fixed...)
	for i, file := range archive.Files {
		if fault, judged := faults[fmt.Sprint("after", i, "/T")]; fault != "" || !judged {
			t.Errorf("%s, after the remedy: %q", file.Name, fault)
		}
	}
	// For the command, this is an error.
	if !slices.Equal(untested, []string{"no-struct"}) {
		t.Errorf("these have no case: %v", untested)
	}
}

// writeSide writes the lines of a case that have no sign or this one, and returns its arguments.
func writeSide(t *testing.T, dir, folder, text, sign string) (args []string) {
	doc, head, body, samples := "// +k8s:openapi-gen=true\n", "", "", "&T{}"
	for line := range strings.Lines(text) {
		if line = strings.TrimPrefix(line, sign); line[0] == '-' || line[0] == '+' {
			continue
		}
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); key {
		case "args":
			args = strings.Fields(value)
		case "doc":
			doc = strings.ReplaceAll(value, `\n`, "\n") + "\n"
		case "head":
			head = value + "\n"
		case "samples":
			samples = value
		default:
			body += line
		}
	}
	h.Write(t, filepath.Join(dir, folder, "doc.go"), doc+"package v1\n")
	h.Write(t, filepath.Join(dir, folder, "types.go"), head+source(body+"\nvar Samples = map[string][]any{\"T\": {"+samples+"}}\n"))
	return args
}
