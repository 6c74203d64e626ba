package kube

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/clients"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

var expectation = regexp.MustCompile(` *«(.*?)»`)

// TestCases runs each testdata/kube/*.txtar, as it is and as Windows would save it. A line "run: <generator>
// <packages>" above the files says what to run. In the files, "«text»" expects a message for that line with
// that text, and no other may come. Without one, the output must be that of the tool on the whole tree, with each "has: <text>".
func TestCases(t *testing.T) { eachCase(t, "kube", runCase) }

func eachCase(t *testing.T, folder string, run func(t *testing.T, tr *tree, words []string, compare bool) (output string, said []string)) {
	names, err := filepath.Glob(h.Path("tools/tests/testdata", folder, "*.txtar"))
	if h.Check(t, err); names == nil {
		t.Fatal("no cases")
	}
	for _, name := range names {
		for _, saved := range []string{"", " (windows)"} {
			t.Run(filepath.Base(name)+saved, func(t *testing.T) {
				dir, archive := t.TempDir(), txtar.Parse([]byte(h.Read(t, name)))
				h.NewModule(t, dir, "example.com/m")
				var wants [][2]string
				for i, f := range archive.Files {
					for number, line := range strings.Split(string(f.Data), "\n") {
						for _, m := range expectation.FindAllStringSubmatch(line, -1) {
							wants = append(wants, [2]string{fmt.Sprintf("%s:%d: ", f.Name, number+1), m[1]})
						}
					}
					archive.Files[i] = txtar.File{Name: f.Name + saved, Data: expectation.ReplaceAll(f.Data, nil)}
				}
				h.Extract(t, string(txtar.Format(archive)), dir)
				header := map[string][]string{}
				for line := range strings.Lines(string(archive.Comment)) {
					key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
					header[key] = append(header[key], value)
				}
				output, said := run(t, load(t, dir, "./..."), strings.Fields(header["run"][0]), wants == nil && header["fails"] == nil)
				h.Contains(t, output, header["has"]...)
				h.Contains(t, strings.Join(said, "\n"), header["fails"]...)
				meets := func(f string, want [2]string) bool {
					return strings.HasPrefix(f, want[0]) && strings.Contains(strings.ReplaceAll(f, "\n  ", " "), want[1])
				}
				for _, want := range wants {
					if !slices.ContainsFunc(said, func(f string) bool { return meets(f, want) }) {
						t.Errorf("%s%s is not in:\n%s", want[0], want[1], strings.Join(said, "\n"))
					}
				}
				for _, f := range said {
					if header["fails"] == nil && !slices.ContainsFunc(wants, func(want [2]string) bool { return meets(f, want) }) {
						t.Errorf("no line expects %s", f)
					}
				}
			})
		}
	}
}

// parseRun takes a generator, its packages, and any options as name=value.
func parseRun(words []string) manifest {
	c := manifest{Generator: words[0]}
	for _, word := range words[1:] {
		if strings.Contains(word, "=") {
			c.Options = append(c.Options, word)
		} else {
			c.Packages = append(c.Packages, "example.com/m/"+word)
		}
	}
	return c
}

func runCase(t *testing.T, tr *tree, words []string, compare bool) (string, []string) {
	c := parseRun(words)
	switch c.Generator {
	case "crd", "rbac":
		files, said := tr.manifests(t, tr.stubs, c, "v0.23.0")
		if compare {
			want := t.TempDir()
			h.Run(t, tr.dir, h.Tool(t, "controller-gen", "v0.23.0"), strings.TrimSuffix(c.Generator+":"+strings.Join(c.Options, ","), ":"), "paths={"+strings.Join(c.Packages, ",")+"}", "output:dir="+want)
			sameFiles(t, files, want, always)
		}
		return string(manifests.Join(files)), said
	case "deepcopies":
		var said []string
		for tool, version := range map[string]string{"deepcopy": "v0.37.2", "object": "v0.23.0"} {
			b := runTarget(t, tr.stubs, checks.Target{Target: job.Target{ImportPath: c.Packages[0], Packages: c.Packages}, Runs: []job.Run{builtIn(tool)}}, at(t, version))
			if said != nil && !slices.Equal(said, findings(b.err)) {
				t.Errorf("one tool gives %s, and the other %s", said, b.err)
			}
			said = append([]string{}, findings(b.err)...)
		}
		return "", said
	case "clients":
		target := genClient("example.com/m/generated", "", c.Packages, "client", "lister", "client_applyconfiguration", "client_resources")
		target.Runs[0].Flags = append(target.Runs[0].Flags, c.Options...)
		b := runTarget(t, tr.stubs, target, func(tool string) string {
			return h.Tool(t, tool, map[bool]string{true: "v0.23.0", false: "v0.37.2"}[tool == "controller-gen"])
		})
		if b.err != nil {
			return "", findings(b.err)
		}
		return "", findings(clients.CheckRegistration(b.plans, nil), b.warnings)
	}
	tr.gazelle(t, generateAll, ".")
	if compare {
		tr.compare(t, c.Generator, "v0.37.2", expectations{files: 1})
	}
	return tr.generate(t, c.Generator, "v0.37.2", c.Packages[0])
}
