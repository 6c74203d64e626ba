//go:build unix

// Command offline prepares what tools/bazel runs: Bazel from conda-forge, and a registry on disk
// that stands in for the Bazel Central Registry. It prints the path of a bazelrc that selects it.
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// flavours maps each supported Bazel version to its stand-ins and flags.
var flavours = map[string]string{"9.0.0": "bazel9", "7.7.1": "bazel7"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("tools/bazel: ")
	if len(os.Args) != 2 {
		log.Fatal("usage: offline WORKSPACE")
	}
	bazelrc, err := prepare(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bazelrc)
}

func prepare(workspace string) (bazelrc string, err error) {
	version := cmp.Or(os.Getenv("USE_BAZEL_VERSION"), "9.0.0")
	if flavours[version] == "" {
		return "", fmt.Errorf("USE_BAZEL_VERSION=%s is not available; use 9.0.0 or 7.7.1, or run Bazelisk", version)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "rules_go_openapi")
	unlock, err := lock(cache)
	if err != nil {
		return "", err
	}
	defer unlock()

	prefix := filepath.Join(cache, version)
	err = once(prefix, func() error {
		log.Printf("installing Bazel %s from conda-forge into %s; this happens once", version, prefix)
		return run("", "micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", "bazel="+version)
	})
	if err != nil {
		return "", err
	}
	r, err := openRegistry(prefix, flavours[version], filepath.Join(cache, "disk"))
	if err != nil {
		return "", err
	}
	// tools/bazel runs this program in tools/. Our own requests are served too, because an archive
	// or git override hides them.
	for _, dir := range []string{workspaceRoot(workspace), "..", "../rules/swagger"} {
		if err := r.serveWorkspace(dir, map[string]bool{}); err != nil {
			return "", err
		}
	}
	return r.bazelrc(), nil
}

// lock keeps two first runs from setting up the same folder.
func lock(cache string) (unlock func(), err error) {
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return nil, err
	}
	f, err := os.Create(filepath.Join(cache, "lock"))
	if err != nil {
		return nil, err
	}
	if syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		log.Print("waiting for another tools/bazel to finish its set-up")
		err = syscall.Flock(int(f.Fd()), syscall.LOCK_EX)
	}
	return func() { _ = f.Close() }, err
}

// once fills dir unless an earlier run finished doing so. What an interrupted run left is discarded.
func once(dir string, fill func() error) error {
	done := filepath.Join(dir, ".complete")
	if exists(done) {
		return nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := fill(); err != nil {
		return err
	}
	return os.WriteFile(done, nil, 0o644)
}

func workspaceRoot(dir string) string {
	for !exists(filepath.Join(dir, "MODULE.bazel")) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

var remedies = map[string]string{
	"micromamba": "install it from https://mamba.readthedocs.io",
	"apt-get":    "skylib comes from Debian, so use Bazelisk on other systems",
	"dpkg":       "skylib comes from Debian, so use Bazelisk on other systems",
}

func run(dir, program string, args ...string) error {
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("%s is not on PATH; %s", program, remedies[program])
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
