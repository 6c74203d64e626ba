package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/remote"
)

// noFallback makes an action that can't run remotely an error. Only a test that is tagged local may run here.
const noFallback = `
build --config=remote --disk_cache=
build --spawn_strategy=remote --strategy=TestRunner=remote,local --noremote_local_fallback
test --test_output=errors
`

func isOurs(mnemonic string) bool {
	return strings.HasPrefix(mnemonic, "OpenAPI") || strings.HasPrefix(mnemonic, "Kube")
}

// buildLocally returns every action of some targets. It also fills the disk cache with the Go that they need.
func buildLocally(t *testing.T, w *h.Workspace, targets ...string) []h.Spawn {
	t.Helper()
	w.Run(t, "clean")
	return w.Spawns(t, targets...)
}

// executeRemotely has the workspace build from nothing on a new service, with the manual's flags, until the test ends.
func executeRemotely(t *testing.T, w *h.Workspace) {
	t.Helper()
	// Compiling the standard library and client-go again would take minutes. The workspace's own Go is compiled.
	server, err := remote.Start(remote.DiskCache{Dir: h.DiskCache(t), Answers: func(mnemonic, target string) bool {
		return !isOurs(mnemonic) && !strings.HasPrefix(strings.TrimLeft(target, "@"), "//")
	}})
	h.Check(t, err)
	before, _ := os.ReadFile(w.Path(".bazelrc")) // most examples have none
	flags := strings.Replace(codeBlocks(t, "docs/remote-cache.md", "bazelrc")[0], "grpcs://remote.example.com", server.URL, 1)
	h.Write(t, w.Path(".bazelrc"), string(before)+flags+noFallback)
	t.Cleanup(func() {
		h.Write(t, w.Path(".bazelrc"), string(before))
		h.Check(t, server.Stop())
		// Bazel would go on believing that the service has the outputs.
		w.Run(t, "clean")
	})
	w.Run(t, "clean")
}

// ourOutputs returns a sorted line for each file that an action of ours wrote, with its digest.
func ourOutputs(t *testing.T, spawns []h.Spawn) string {
	t.Helper()
	var lines []string
	for _, s := range spawns {
		if !isOurs(s.Mnemonic) {
			continue
		}
		if s.ActualOutputs == nil {
			t.Errorf("%+v has no outputs", s)
		}
		for _, out := range s.ActualOutputs {
			lines = append(lines, s.Mnemonic+" "+out.Path+" "+out.Digest.Hash+"\n")
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// sameRemotely checks that the service ran every action of ours, and that each wrote what it does locally.
// It returns how many actions the service ran, by mnemonic.
func sameRemotely(t *testing.T, spawns, local []h.Spawn) map[string]int {
	t.Helper()
	ran := map[string]int{}
	for _, s := range spawns {
		if s.Runner == "remote" {
			ran[s.Mnemonic]++
		} else if isOurs(s.Mnemonic) {
			t.Errorf("%s of %s was not executed remotely: %s", s.Mnemonic, s.TargetLabel, s.Runner)
		}
	}
	h.Same(t, "the list of outputs", ourOutputs(t, spawns), ourOutputs(t, local))
	t.Logf("executed remotely: %v", ran)
	return ran
}

// testRemotely checks that the service ran some tests, and all but those named.
func testRemotely(t *testing.T, spawns []h.Spawn, localTests ...string) {
	t.Helper()
	here := slices.DeleteFunc(slices.Clone(spawns), func(s h.Spawn) bool { return s.Runner == "remote" })
	all, got := slices.Compact(h.Targets(spawns, "TestRunner")), slices.Compact(h.Targets(here, "TestRunner"))
	if !slices.Equal(got, localTests) || len(all) == len(got) {
		t.Errorf("of the tests %v, these were not executed remotely: %v", all, got)
	}
}
