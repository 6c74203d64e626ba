// Package revision writes out a git revision, without touching the repository's tree, index or branches.
package revision

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		for args[0] == "-c" {
			args = args[2:]
		}
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// Export replaces scratch with the files of the repository around workspace, as a revision has them.
// It returns where the workspace is in there.
func Export(ctx context.Context, workspace, name, scratch string) (string, error) {
	top, err := git(ctx, workspace, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", err
	}
	prefix, err := git(ctx, workspace, nil, "rev-parse", "--show-prefix")
	if err != nil {
		return "", err
	}
	commit, err := git(ctx, workspace, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("the repository has no revision %q\n  check the name, or fetch it; a shallow clone has few", name)
	}
	if err := os.RemoveAll(scratch); err != nil {
		return "", err
	}
	copied, err := mirrorParents(filepath.FromSlash(top), filepath.Join(scratch, "tree"))
	if err != nil {
		return "", err
	}
	// git gets an index of its own, and none of the settings that would write into the repository or leave files out.
	index := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}
	plain := []string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false"}
	for _, args := range [][]string{{"read-tree", commit}, {"checkout-index", "--all", "--prefix=" + copied + "/"}} {
		if _, err := git(ctx, top, index, append(plain, args...)...); err != nil {
			return "", err
		}
	}
	return filepath.Join(copied, prefix), nil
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
