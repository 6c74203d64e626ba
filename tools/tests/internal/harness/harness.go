// Package harness runs the programs under test, and upstream's beside them.
package harness

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// Module is the import path of the module under test.
const Module = "github.com/rules-go-openapi/rules_go_openapi"

// Path returns a path in the checkout.
func Path(elem ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "../../../.."}, elem...)...)
}

// Try runs a program in a folder, and returns what it wrote to each stream.
func Try(dir string, env []string, program string, args ...string) (stdout, stderr string, err error) {
	cmd := exec.Command(program, args...)
	var out, errOut bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errOut
	// A module of a newer Kubernetes names the Go that it needs.
	cmd.Env = append(append(cmd.Environ(), "GOTOOLCHAIN=auto"), env...)
	if err = cmd.Run(); err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", cmd, err, &out, &errOut)
	}
	return out.String(), errOut.String(), err
}

// Run is Try for a program that must succeed. It returns the standard output.
func Run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	out, _, err := Try(dir, nil, program, args...)
	Check(t, err)
	return out
}

// AddGoFlag adds to GOFLAGS for the rest of a test. Replacing it would miss what tools/check has compiled.
func AddGoFlag(t testing.TB, flag string) {
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" "+flag)
}

// Check stops the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// AllOfKubernetes matches every package of k8s.io/api, and apimachinery's meta packages.
var AllOfKubernetes = []string{
	"k8s.io/api/...", "k8s.io/apimachinery/pkg/apis/meta/v1", "k8s.io/apimachinery/pkg/apis/meta/v1beta1", "k8s.io/apimachinery/pkg/runtime",
	"k8s.io/apimachinery/pkg/version", "k8s.io/apimachinery/pkg/api/resource", "k8s.io/apimachinery/pkg/util/intstr",
}

// Read returns a file's content.
func Read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	Check(t, err)
	return string(data)
}

// Write creates a file and its folders.
func Write(t testing.TB, path, content string) {
	t.Helper()
	Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Check(t, os.WriteFile(path, []byte(content), 0o644))
}

// Extract writes the files of a txtar archive, and returns the text above them. A name that ends in
// " (windows)" is saved with a byte order mark, CRLF and no final newline.
func Extract(t testing.TB, archive, dir string) string {
	t.Helper()
	parsed := txtar.Parse([]byte(archive))
	for _, f := range parsed.Files {
		name, windows := strings.CutSuffix(f.Name, " (windows)")
		content := string(f.Data)
		if windows {
			content = "\ufeff" + strings.ReplaceAll(strings.TrimSuffix(content, "\n"), "\n", "\r\n")
		}
		Write(t, filepath.Join(dir, name), content)
	}
	return string(parsed.Comment)
}

// Copy copies a tree, without build outputs.
func Copy(t testing.TB, from, to string) {
	t.Helper()
	Check(t, fs.WalkDir(os.DirFS(from), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == ".bin") {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() {
			Write(t, filepath.Join(to, path), Read(t, from, path))
		}
		return err
	}))
}

// NewModule makes a module that can import Kubernetes' types and kube-openapi.
func NewModule(t testing.TB, dir, path string) {
	t.Helper()
	Write(t, filepath.Join(dir, "go.mod"), strings.Replace(Read(t, Path("examples/monorepo/go.mod")), "example.com/shop", path, 1))
	Write(t, filepath.Join(dir, "go.sum"), Read(t, Path("examples/monorepo/go.sum")))
}

// Same fails the test at the first line that differs.
func Same(t testing.TB, what, got, want string) {
	t.Helper()
	if got == want {
		return
	}
	g, w := append(strings.SplitAfter(got, "\n"), "<end>"), append(strings.SplitAfter(want, "\n"), "<end>")
	i := 0
	for g[i] == w[i] {
		i++
	}
	t.Errorf("%s differs at line %d, after\n%s got: %q\nwant: %q", what, i+1, strings.Join(g[max(0, i-8):i], ""), g[i], w[i])
}

// Contains fails the test for each part that text lacks.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.5000s", part, text)
		}
	}
}

// CodeBlocks returns the fenced blocks in one language of a Markdown text.
func CodeBlocks(page, language string) (blocks []string) {
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, m[1])
	}
	return blocks
}
