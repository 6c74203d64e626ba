package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func TestLauncher(t *testing.T) {
	launcher := h.Path("tools/bazel")
	goEnv := strings.Fields(h.Run(t, ".", "go", "env", "GOCACHE", "GOROOT"))
	tools := t.TempDir()
	for _, name := range []string{"bash", "env", "realpath", "mkdir"} {
		path, err := exec.LookPath(name)
		h.Check(t, err)
		h.Check(t, os.Symlink(path, filepath.Join(tools, name)))
	}
	cache := t.TempDir()
	run := func(env ...string) string {
		stdout, stderr, _ := h.Try(t.TempDir(), append([]string{"XDG_CACHE_HOME=" + cache, "GOCACHE=" + goEnv[0]}, env...), launcher, "<%s>", "a b", "", "*")
		return stdout + stderr
	}
	withGo := "PATH=" + tools + ":" + filepath.Join(goEnv[1], "bin")

	h.Same(t, "under Bazelisk", run("BAZEL_REAL=/usr/bin/printf"), "<a b><><*>")
	h.Contains(t, run("PATH="+tools), "go is not on PATH")
	h.Contains(t, run(withGo), "micromamba is not on PATH")
	h.Contains(t, run(withGo, "USE_BAZEL_VERSION=8.0.0"), "use 9.0.0 or 7.7.1")

	// This micromamba dies halfway, and refuses a folder that is there already.
	h.Check(t, os.WriteFile(filepath.Join(tools, "micromamba"), []byte("#!/bin/sh\nmkdir \"$5\" && echo interrupted\nexit 1\n"), 0o755))
	for range 2 {
		h.Contains(t, run(withGo), "installing Bazel 9.0.0", "interrupted")
	}
}
