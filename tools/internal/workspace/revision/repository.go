package revision

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A repository is how to run git on one.
type repository struct {
	dir string
	env []string
}

func (r repository) with(variables ...string) repository {
	return repository{r.dir, slices.Concat(r.env, variables)}
}

func (r repository) git(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	// These settings would write into the repository, or leave files out.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = r.dir, r.env, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// A hook sets these for the folder that it starts in. In any other, GIT_DIR would make that folder the top.
var setByHooks = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_IMPLICIT_WORK_TREE"}

func at(dir string) repository {
	return repository{dir, slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(setByHooks, name)
	})}
}

// find returns the repository around a folder, and the folder's path from its top.
func find(ctx context.Context, dir string) (r repository, prefix string, err error) {
	r = at(dir)
	// A repository that is kept apart from its tree can't be found from there.
	if gitDir, tree := os.Getenv("GIT_DIR"), os.Getenv("GIT_WORK_TREE"); filepath.IsAbs(gitDir) && filepath.IsAbs(tree) {
		r = r.with("GIT_DIR="+gitDir, "GIT_WORK_TREE="+tree)
	}
	top, err := r.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return r, "", err
	}
	prefix, err = r.git(ctx, "rev-parse", "--show-prefix")
	r.dir = filepath.FromSlash(top)
	return r, prefix, err
}
