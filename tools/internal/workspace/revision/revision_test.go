package revision

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestExport(t *testing.T) {
	home := t.TempDir()
	sh := func(dir, script string) string {
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatal(err, string(out))
		}
		return string(out)
	}
	sh(home, `mkdir -p rules repo/ws && echo neighbour >rules/f && cd repo && git init -q && echo old >ws/f && echo 'ws export-ignore' >.gitattributes
		git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test && echo staged >ws/f && git add -A && echo edited >ws/f`)
	const state = "find . -type f | sort | xargs cksum"
	before, scratch := sh(home, state), t.TempDir()
	// The second run removes the first one's links, and not what they lead to.
	for range 2 {
		copied, err := Export(t.Context(), filepath.Join(home, "repo/ws"), "HEAD", scratch)
		if err != nil {
			t.Fatal(err)
		}
		if got := sh(copied, "cat f ../../rules/f"); got != "old\nneighbour\n" {
			t.Errorf("the copy has %q", got)
		}
	}
	if _, err := Export(t.Context(), filepath.Join(home, "repo"), "--all", scratch); !strings.Contains(fmt.Sprint(err), `no revision "--all"`) {
		t.Errorf("a bad revision gave %v", err)
	}
	if after := sh(home, state); after != before {
		t.Errorf("the files went from\n%s\nto\n%s", before, after)
	}
}
