package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// startCache runs the manual's nginx cache. It starts with what tools/bazel's disk cache holds, so that
// the tools aren't compiled again.
func startCache(t *testing.T) (url string, stop func()) {
	t.Helper()
	address, dir := h.FreeAddress(t), t.TempDir()
	for _, kind := range []string{"ac", "cas"} {
		entries, err := filepath.Glob(filepath.Join(h.DiskCache(t), kind, "*/*"))
		h.Check(t, err)
		h.Check(t, os.Mkdir(filepath.Join(dir, kind), 0o755))
		for _, entry := range entries {
			h.Check(t, os.Symlink(entry, filepath.Join(dir, kind, filepath.Base(entry))))
		}
	}
	server := strings.NewReplacer("127.0.0.1:8080", address, "/var/cache/bazel", dir).Replace(codeBlocks(t, "docs/remote-cache.md", "nginx")[0])
	var temps string
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temps += kind + "_temp_path tmp;\n"
	}
	h.Write(t, filepath.Join(dir, "nginx.conf"), fmt.Sprintf("daemon off; master_process off; pid pid; events {}\nhttp { access_log off; %s %s }", temps, server))
	return "http://" + address, h.Serve(t, address, "nginx", "-p", dir, "-c", "nginx.conf", "-e", "error.log")
}

// checkout copies the whole repository, so that the rules have another path too.
func checkout(t *testing.T, url string, env ...string) *h.Workspace {
	t.Helper()
	w := h.NewWorkspace(t, env...)
	h.Copy(t, h.Path(), w.Dir)
	w.Dir = w.Path("examples/basic")
	h.Write(t, w.Path(".bazelrc"), "build --disk_cache= --remote_cache="+url+"\n")
	// No earlier run has this text, so the first checkout has to fill the cache.
	w.Edit(t, "api/cache/v1alpha1/types.go", "number of servers.", "number of servers. See "+url+".")
	return w
}

func allRemoteHits(t *testing.T, spawns []h.Spawn) {
	t.Helper()
	for _, s := range spawns {
		if strings.HasPrefix(s.Mnemonic, "OpenAPI") && s.Runner != "remote cache hit" {
			t.Errorf("%+v was not a remote hit", s)
		}
		if strings.HasPrefix(s.Mnemonic, "Kube") {
			t.Errorf("a workspace without the kube rules has %+v", s)
		}
	}
	for _, mnemonic := range []string{"OpenAPIStdlib", "OpenAPISummary", "OpenAPICheck", "OpenAPIGen"} {
		if h.Targets(spawns, mnemonic) == nil {
			t.Errorf("there was no %s", mnemonic)
		}
	}
}

func TestRemoteCache(t *testing.T) {
	const label = "api/cache/v1alpha1:v1alpha1_openapi"
	url, stop := startCache(t)
	first := checkout(t, url, "TZ=UTC")
	first.Run(t, "build", "//api/...")
	want := first.Generated(t, label, definitionsFile)

	defer syscall.Umask(syscall.Umask(0o077))
	second := checkout(t, url, "TZ=Pacific/Kiritimati", "LANG=tr_TR.UTF-8", "SOMETHING=else")
	allRemoteHits(t, second.Spawns(t, "--remote_download_minimal", "//api/..."))
	t.Run("other configurations", func(t *testing.T) {
		h.SkipIfShort(t)
		const strip = "--experimental_output_paths=strip"
		first.Run(t, "build", strip, "//"+label)
		second.Run(t, "clean")
		allRemoteHits(t, second.Spawns(t, "-c", "opt", strip, "//"+label))
		h.Same(t, "with -c opt", second.Generated(t, label, definitionsFile), want)
		for _, s := range second.Spawns(t, "--@rules_go//go/config:tags=foo", strip, "//"+label) {
			if (s.Mnemonic == "GoCompilePkg" || s.Mnemonic == "GoStdlib") && s.Runner != "remote cache hit" {
				t.Errorf("a build tag recompiled our tools: %+v", s)
			}
		}
	})
	second.Run(t, "clean")
	allRemoteHits(t, second.Spawns(t, "--remote_download_all", "//"+label))
	h.Same(t, "from the cache", second.Generated(t, label, definitionsFile), want)

	stop()
	second.Edit(t, "api/cache/v1alpha1/types.go", "number of servers.", "number of caches.")
	second.Run(t, "build", "--remote_download_all", "//"+label)
	h.Contains(t, second.Generated(t, label, definitionsFile), "number of caches.")
}
