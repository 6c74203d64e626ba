// Package revision writes out a git revision, without touching the repository's tree, index or branches.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Checkout is a revision's files.
type Checkout struct {
	// Workspace is where the workspace is among them.
	Workspace string
	// MergeBase is the commit that was taken, if that isn't the one that was named.
	MergeBase string
}

// Export replaces scratch with the files of the repository around workspace, and of its submodules, as a revision has them.
// For a branch, that is the commit where HEAD left it.
func Export(ctx context.Context, workspace, name, scratch string) (Checkout, error) {
	repo, prefix, err := find(ctx, workspace)
	if err != nil {
		return Checkout{}, err
	}
	named, err := repo.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return Checkout{}, fmt.Errorf("the repository has no revision %q\n  check the name, or fetch it; a shallow clone has few", name)
	}
	commit, err := repo.mergeBase(ctx, name, named)
	if err != nil {
		return Checkout{}, err
	}
	if err := os.RemoveAll(scratch); err != nil {
		return Checkout{}, err
	}
	copied, err := mirrorParents(repo.dir, filepath.Join(scratch, "tree"))
	if err != nil {
		return Checkout{}, err
	}
	c := Checkout{Workspace: filepath.Join(copied, prefix)}
	if commit != named {
		c.MergeBase = commit
	}
	return c, exporter{index: filepath.Join(scratch, "index"), workspace: c.Workspace}.export(ctx, repo, commit, repo.dir, copied)
}

// mergeBase returns the commit itself unless its name is a branch's.
func (r repository) mergeBase(ctx context.Context, name, commit string) (string, error) {
	full, _ := r.git(ctx, "rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", name) // a commit has no such name
	if !strings.HasPrefix(full, "refs/heads/") && !strings.HasPrefix(full, "refs/remotes/") {
		return commit, nil
	}
	args := []string{"merge-base", commit, "HEAD"}
	// During a merge, the tree has the other side's changes too.
	if merged, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "MERGE_HEAD"); err == nil {
		args = append(args, merged)
	}
	base, err := r.git(ctx, args...)
	if err != nil {
		return "", fmt.Errorf("HEAD has no commit in common with the branch %[1]s\n  if the clone is shallow, run git fetch --unshallow; to compare with the branch's tip, give %[1]s~0", name)
	}
	return base, nil
}

// mirrorParents makes an empty copy of dir's path below root, with links to the folders beside each level.
// Without them, a relative override such as ../rules_go_openapi would lead nowhere.
func mirrorParents(dir, root string) (string, error) {
	parent := filepath.Dir(dir)
	if parent == dir {
		return root, os.MkdirAll(root, 0o755)
	}
	above, err := mirrorParents(parent, root)
	if err != nil {
		return "", err
	}
	neighbours, _ := os.ReadDir(parent) // nothing can be built from a folder that can't be read
	for _, n := range neighbours {
		if n.Name() != filepath.Base(dir) && n.Name() != ".git" && !n.Type().IsRegular() {
			err = errors.Join(err, os.Symlink(filepath.Join(parent, n.Name()), filepath.Join(above, n.Name())))
		}
	}
	own := filepath.Join(above, filepath.Base(dir))
	return own, errors.Join(err, os.Mkdir(own, 0o755))
}
