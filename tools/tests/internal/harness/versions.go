package harness

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// A Version is a release of Kubernetes, with the kube-openapi that it uses.
type Version struct {
	Name string
	// Minor is 38 for Kubernetes 1.38.
	Minor int
	// Dir is a module of the checkout that has this kube-openapi, if there is one.
	Dir string
	// get holds what a user would give to go get.
	get []string
}

// The versions that are tested. The examples, and so most tests, are on V37.
var (
	V35 = Version{"v0.35", 35, Path(), []string{"k8s.io/api@v0.35.0"}}
	V37 = Version{"v0.37", 37, Path("tools/tests"), []string{"k8s.io/api@v0.37.2"}}
	V38 = Version{"v0.38", 38, "", []string{"k8s.io/api@v0.38.0"}}
)

// NewestGo is the toolchain that V38 needs.
const NewestGo = "go1.27.3"

// Versions returns those, or only the kube-openapi that the variable KUBE_OPENAPI names, such as latest. That
// one goes with the release of Kubernetes in CODE_GENERATOR, or else with V38.
func Versions() []Version {
	if query := os.Getenv("KUBE_OPENAPI"); query != "" {
		release := cmp.Or(os.Getenv("CODE_GENERATOR"), V38.Name+".0")
		minor, _ := strconv.Atoi(strings.Split(release+"..", ".")[1]) // go get refuses what is no version
		return []Version{{"chosen", minor, "", []string{"k8s.io/api@" + release, "k8s.io/kube-openapi@" + query}}}
	}
	return []Version{V35, V37, V38}
}

var made sync.Map

// once makes a file or folder under .bin, once per process.
func once(t testing.TB, name string, create func(path string) error) string {
	t.Helper()
	path := Path("tools/tests/.bin", name)
	result, _ := made.LoadOrStore(name, sync.OnceValue(func() error { return create(path) }))
	Check(t, result.(func() error)())
	return path
}

// UserModule returns a module with this version's k8s.io/api and both commands, set up as the manual says.
func (v Version) UserModule(t testing.TB) string {
	t.Helper()
	return once(t, v.Name+"/module", func(dir string) error {
		goVersion := "go 1.26.0\n"
		if v.Minor >= V38.Minor {
			goVersion = "go " + strings.TrimPrefix(NewestGo, "go") + "\n"
		}
		Write(t, filepath.Join(dir, "go.mod"), "module example.com/user\n\n"+goVersion)
		Write(t, filepath.Join(dir, "user.go"), "package user\n\nimport _ \"k8s.io/api/core/v1\"\n")
		for _, args := range [][]string{
			append([]string{"get"}, v.get...),
			{"mod", "edit", "-require=" + Module + "@v0.0.0", "-replace=" + Module + "=" + Path(), "-tool=" + Module + "/tools/openapi-gen", "-tool=k8s.io/kube-openapi/cmd/openapi-gen"},
			{"mod", "tidy"},
		} {
			if _, _, err := Try(dir, nil, "go", args...); err != nil {
				return err
			}
		}
		return nil
	})
}

// BuildModule returns a module in which our code builds against this version.
func (v Version) BuildModule(t testing.TB) string {
	t.Helper()
	if v.Dir != "" {
		return v.Dir
	}
	return v.UserModule(t)
}

// Build returns the path of a program, built against this version.
func (v Version) Build(t testing.TB, importPath string) string {
	t.Helper()
	dir := v.BuildModule(t)
	// Upstream's header names the program, so each keeps its name in a folder of its own.
	return once(t, filepath.Join(v.Name, importPath, filepath.Base(importPath)), func(out string) error {
		_, _, err := Try(dir, nil, "go", "build", "-o", out, importPath)
		return err
	})
}

// Ours returns our command.
func (v Version) Ours(t testing.TB) string { return v.Build(t, Module+"/tools/openapi-gen") }

// Upstream returns the oracle.
func (v Version) Upstream(t testing.TB) string {
	return v.Build(t, "k8s.io/kube-openapi/cmd/openapi-gen")
}

// OldModule makes a module with an older release's k8s.io/api and openapi-gen, and nothing of ours.
func OldModule(t testing.TB, release string) string {
	t.Helper()
	dir := t.TempDir()
	// The go line is that of such a project. The x/tools of its time doesn't compile with today's Go.
	Write(t, filepath.Join(dir, "go.mod"), "module example.com/old\n\ngo 1.22.0\n\ntool k8s.io/kube-openapi/cmd/openapi-gen\n")
	Write(t, filepath.Join(dir, "old.go"), "package old\n\nimport _ \"k8s.io/api/core/v1\"\n")
	Run(t, dir, "sh", "-ec", "go get k8s.io/api@"+release+" golang.org/x/tools@v0.26.0 && go mod tidy")
	return dir
}
