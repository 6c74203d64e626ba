package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

type actionGraph struct {
	Actions []struct {
		Mnemonic             string
		Arguments            []string
		EnvironmentVariables []struct{ Key string }
		InputDepSetIDs       []int
	}
	Artifacts     []struct{ ID, PathFragmentID int }
	DepSetOfFiles []struct {
		ID                                     int
		DirectArtifactIDs, TransitiveDepSetIDs []int
	}
	PathFragments []struct {
		ID, ParentID int
		Label        string
	}
}

func aquery(t *testing.T, w *h.Workspace, query string, flags ...string) (g actionGraph) {
	t.Helper()
	out, _, err := w.Try("aquery", append([]string{"--output=jsonproto", query}, flags...)...)
	h.Check(t, err)
	h.Check(t, json.Unmarshal([]byte(out), &g))
	return g
}

// inputs returns a function that gives the paths in some of the graph's sets of files.
func (g actionGraph) inputs() func(sets []int) []string {
	fragments, artifacts, sets := map[int]int{}, map[int]string{}, map[int]int{}
	for i, f := range g.PathFragments {
		fragments[f.ID] = i
	}
	for _, a := range g.Artifacts {
		for id := a.PathFragmentID; id != 0; id = g.PathFragments[fragments[id]].ParentID {
			artifacts[a.ID] = filepath.Join(g.PathFragments[fragments[id]].Label, artifacts[a.ID])
		}
	}
	for i, s := range g.DepSetOfFiles {
		sets[s.ID] = i
	}
	return func(todo []int) (paths []string) {
		for seen := map[int]bool{}; len(todo) > 0; todo = todo[1:] {
			if set := g.DepSetOfFiles[sets[todo[0]]]; !seen[set.ID] {
				seen[set.ID], todo = true, append(todo, set.TransitiveDepSetIDs...)
				for _, id := range set.DirectArtifactIDs {
					paths = append(paths, artifacts[id])
				}
			}
		}
		return paths
	}
}

var hostPath = regexp.MustCompile(`(^|[="])/[a-z]`)

// Building for another platform shows which of the two a tool is built for.
func testActionsAreHermetic(t *testing.T, w *h.Workspace) {
	g := aquery(t, w, `mnemonic("(OpenAPI|Kube).*", deps(//spec:v3 + //pkg/openapi))`, "--platforms=@rules_go//go/toolchain:windows_amd64", "--action_env=LEAK=1")
	inputs, mnemonics := g.inputs(), map[string]bool{}
	for _, a := range g.Actions {
		mnemonics[a.Mnemonic] = true
		tool := a.Arguments[0]
		if !strings.Contains(tool, "-exec") || strings.HasSuffix(tool, ".exe") || !slices.Contains(inputs(a.InputDepSetIDs), tool) {
			t.Errorf("%s: %s is not a declared tool for the execution platform", a.Mnemonic, tool)
		}
		if a.EnvironmentVariables != nil || slices.ContainsFunc(a.Arguments, hostPath.MatchString) {
			t.Errorf("%s has an environment or a host path: %v %v", a.Mnemonic, a.EnvironmentVariables, a.Arguments)
		}
	}
	for _, m := range []string{
		"OpenAPIStdlib", "OpenAPISummary", "OpenAPICheck", "OpenAPIGen", "OpenAPIViolations", "OpenAPIDump", "OpenAPIDocument",
		"KubeStdlib", "KubeStub", "KubeStage", "KubeGen", "KubeCheck",
	} {
		if !mnemonics[m] {
			t.Errorf("no %s action was looked at", m)
		}
	}
}

func testCrossBuiltDocument(t *testing.T, w *h.Workspace) {
	h.SkipIfShort(t)
	w.Run(t, "build", "//spec:sdk", "--platforms=@rules_go//go/toolchain:darwin_arm64")
	h.Same(t, "the document", w.Generated(t, "spec:sdk", "swagger.json"), h.Read(t, w.Dir, "spec/swagger.json"))
}

// testOneResult replays a target's own actions outside their workers, with nothing in the environment but GOMAXPROCS.
func testOneResult(t *testing.T, w *h.Workspace) {
	const target = "//enums/out:out_openapi"
	w.Run(t, "build", target, "--remote_download_all")
	want := w.Generated(t, target[2:], "zz_generated.openapi.go")
	root, _, err := w.Try("info", "execution_root")
	h.Check(t, err)
	actions := aquery(t, w, `outputs(".*/enums/.*", mnemonic("OpenAPI.*", deps(`+target+`)))`).Actions
	order := []string{"OpenAPISummary", "OpenAPICheck", "OpenAPIGen"}
	// Each output is redirected, so that Bazel's own stay as they are.
	output := regexp.MustCompile(`bazel-out/[^/]+/bin/enums/`)
	random := rand.New(rand.NewPCG(1, 2))
	for run := range 20 {
		scratch := t.TempDir() + "/"
		for _, mnemonic := range order {
			for _, a := range actions {
				if a.Mnemonic != mnemonic {
					continue
				}
				args := slices.Clone(a.Arguments)
				for i, arg := range args {
					if at := output.FindStringIndex(arg); at != nil {
						args[i] = arg[:at[0]] + scratch + strings.ReplaceAll(arg[at[1]:], "/", "_")
					}
				}
				paths := args[3:]
				random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
				h.Run(t, strings.TrimSpace(root), "env", append([]string{"-i", fmt.Sprint("GOMAXPROCS=", 1+run%7)}, args...)...)
			}
		}
		h.Same(t, "the definitions", h.Read(t, scratch, "out_out_openapi__zz_generated.openapi.go"), want)
		h.Same(t, "the model", h.Read(t, scratch, "out_out_openapi__model"), w.Generated(t, target[2:], "model"))
	}
}
