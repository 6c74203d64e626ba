package revision

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func sh(t *testing.T, dir, script string) string {
	t.Helper()
	const prelude = `git() { command git -c user.name=test -c user.email=test@example.com -c protocol.file.allow=always -c init.defaultBranch=main "$@"; }
		commit() { git add -A && git commit -qm test; }
		`
	cmd := exec.Command("sh", "-ec", prelude+script)
	cmd.Dir, cmd.Env = dir, at(dir).env
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatal(err, string(out))
	}
	return string(out)
}

// want checks some files of a revision, or the error.
func want(t *testing.T, workspace, name, files, text string) {
	t.Helper()
	checkout, err := Export(t.Context(), workspace, name, t.TempDir())
	got := fmt.Sprint(err)
	if err == nil {
		got = strings.Join(strings.Fields(sh(t, checkout.Workspace, "cat "+files)), " ")
	}
	if !strings.Contains(got, text) {
		t.Errorf("%s gave %q, and not %q", name, got, text)
	}
}

func TestExport(t *testing.T) {
	home := t.TempDir()
	sh(t, home, `mkdir -p rules repo/ws && echo neighbour >rules/f && cd repo && git init -q && echo old >ws/f && echo 'ws export-ignore' >.gitattributes
		commit && echo staged >ws/f && git add -A && echo edited >ws/f`)
	const state = "find . -type f | sort | xargs cksum"
	before, scratch := sh(t, home, state), t.TempDir()
	// The second run removes the first one's links, and not what they lead to.
	for range 2 {
		checkout, err := Export(t.Context(), filepath.Join(home, "repo/ws"), "HEAD", scratch)
		if err != nil {
			t.Fatal(err)
		}
		if got := sh(t, checkout.Workspace, "cat f ../../rules/f"); got != "old\nneighbour\n" {
			t.Errorf("the copy has %q", got)
		}
	}
	want(t, home+"/repo", "--all", "", `no revision "--all"`)
	t.Setenv("GIT_INDEX_FILE", ".git/index")
	for _, inHook := range []string{".git", home + "/repo/.git"} {
		t.Setenv("GIT_DIR", inHook)
		want(t, home+"/repo/ws", "HEAD", "f", "old")
	}
	if after := sh(t, home, state); after != before {
		t.Errorf("the files went from\n%s\nto\n%s", before, after)
	}
	sh(t, home, "mv repo/.git apart")
	t.Setenv("GIT_DIR", home+"/apart")
	t.Setenv("GIT_WORK_TREE", home+"/repo")
	want(t, home+"/repo/ws", "HEAD", "f", "old")
}

func TestABranchIsItsMergeBase(t *testing.T) {
	dir := t.TempDir()
	sh(t, dir, `git init -q && echo fork >f && commit && git branch stale && echo tip >f && commit && git tag v1 && git update-ref refs/remotes/origin/main main
		git checkout -q --orphan apart && echo apart >f && commit && git checkout -q stale && echo mine >g && commit`)
	for name, text := range map[string]string{"main": "fork", "origin/main": "fork", "v1": "tip", "main~0": "tip", "apart": "no commit in common"} {
		want(t, dir, name, "f", text)
	}
	sh(t, dir, "git merge -q --no-commit main")
	want(t, dir, "main", "f", "tip")
}

func TestSubmodules(t *testing.T) {
	home := t.TempDir()
	sh(t, home, `for name in inner outer repo; do git init -q $name && (cd $name && echo old-$name >f && commit); done
		(cd outer && git submodule -q add ../inner && commit)
		cd repo && git submodule -q add --name other ../outer "a sub" && git submodule -q update --init --recursive && commit && git tag v1
		cd "a sub" && echo new >f && commit && echo edited >inner/f`)
	const files, state = `a*/f a*/inner/f`, "find . -type f | sort | xargs -d '\n' cksum"
	before := sh(t, home, state)
	want(t, home+"/repo", "v1", files, "old-outer old-inner")
	if after := sh(t, home, state); after != before {
		t.Errorf("the files went from\n%s\nto\n%s", before, after)
	}
	sh(t, home, `git clone -q repo plain && cd repo && git rm -qf "a sub" && commit && git clone -q . ../without`)
	want(t, home+"/repo", "v1", files, "old-outer old-inner")
	want(t, home+"/plain", "v1", "f", "old-repo")
	want(t, home+"/without", "v1", "", "has the submodule a sub at")
}
