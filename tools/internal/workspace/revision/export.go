package revision

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// An exporter writes out commits.
type exporter struct {
	// index is a file for git's, so that the repository's own isn't touched.
	index string
	// workspace is where that is in the copy.
	workspace string
}

// export takes the folder that the repository's files are in now, which tells where its submodules are.
func (e exporter) export(ctx context.Context, r repository, commit, now, to string) error {
	own := r.with("GIT_INDEX_FILE=" + e.index)
	for _, args := range [][]string{{"read-tree", "--no-recurse-submodules", commit}, {"checkout-index", "--all", "--prefix=" + to + "/"}} {
		if _, err := own.git(ctx, args...); err != nil {
			return err
		}
	}
	entries, err := r.git(ctx, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(entries, "\x00") {
		if rest, isSubmodule := strings.CutPrefix(entry, "160000 commit "); isSubmodule {
			pinned, path, _ := strings.Cut(rest, "\t")
			if err := e.submodule(ctx, r, commit, path, pinned, filepath.Join(now, path), filepath.Join(to, path)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e exporter) submodule(ctx context.Context, parent repository, commit, path, pinned, now, to string) error {
	for _, gitDir := range []string{filepath.Join(now, ".git"), parent.keptFor(ctx, commit, path)} {
		// The submodule's folder may be gone by now, so git starts in the copy.
		r := at(to).with("GIT_DIR="+gitDir, "GIT_WORK_TREE="+to)
		if _, err := r.git(ctx, "cat-file", "-e", pinned+"^{commit}"); err == nil {
			return e.export(ctx, r, pinned, now, to)
		}
	}
	// An empty folder is a submodule that the user doesn't build either.
	if entries, err := os.ReadDir(now); err == nil && len(entries) == 0 || !strings.HasPrefix(to, e.workspace+string(filepath.Separator)) {
		return nil
	}
	return fmt.Errorf("that revision has the submodule %s at %s, which this clone lacks\n  fetch it, as with: git -C %[1]s fetch origin %[2]s", path, pinned)
}

// keptFor returns where git keeps the repository of the submodule that a commit has at a path.
func (r repository) keptFor(ctx context.Context, commit, path string) string {
	name := path
	settings, _ := r.git(ctx, "config", "-z", "--blob", commit+":.gitmodules", "--get-regexp", `^submodule\..*\.path$`) // there may be no such file
	for setting := range strings.SplitSeq(settings, "\x00") {
		if key, found := strings.CutSuffix(setting, ".path\n"+path); found {
			name = strings.TrimPrefix(key, "submodule.")
		}
	}
	gitDir, _ := r.git(ctx, "rev-parse", "--absolute-git-dir") // r has just been read
	return filepath.Join(gitDir, "modules", name)
}
