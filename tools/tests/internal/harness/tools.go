package harness

import (
	"os"
	"path/filepath"
	"testing"
)

// CodeGenerators returns the releases of code-generator to test, or the one in the variable CODE_GENERATOR.
func CodeGenerators() []string { return chosenOr("CODE_GENERATOR", "v0.35.0", "v0.37.2") }

// ControllerTools returns the releases of controller-tools to test, or the one in the variable CONTROLLER_TOOLS.
func ControllerTools() []string { return chosenOr("CONTROLLER_TOOLS", "v0.20.1", "v0.23.0") }

// CodeGenerator returns the last of CodeGenerators, for a test that needs only one.
func CodeGenerator() string { return CodeGenerators()[len(CodeGenerators())-1] }

// ControllerTool returns the last of ControllerTools.
func ControllerTool() string { return ControllerTools()[len(ControllerTools())-1] }

func chosenOr(variable string, releases ...string) []string {
	if chosen := os.Getenv(variable); chosen != "" {
		return []string{chosen}
	}
	return LastIfShort(releases)
}

// Tool returns the path of controller-gen or of one of code-generator's programs, at a version.
func Tool(t testing.TB, name, version string) string {
	t.Helper()
	module := "k8s.io/code-generator"
	if name == "controller-gen" {
		module = "sigs.k8s.io/controller-tools"
	}
	return once(t, filepath.Join("tools", version, name), func(out string) error {
		_, _, err := Try(t.TempDir(), []string{"GOBIN=" + filepath.Dir(out)}, "go", "install", module+"/cmd/"+name+"@"+version)
		return err
	})
}

// Project returns a copy of a module that can be written to, with only these folders if any are given.
func Project(t testing.TB, module string, folders ...string) string {
	t.Helper()
	from, dir := ModuleDir(t, module), t.TempDir()
	if folders == nil {
		folders = []string{"."}
	}
	for _, folder := range folders {
		Copy(t, filepath.Join(from, folder), filepath.Join(dir, folder))
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		Write(t, filepath.Join(dir, name), Read(t, from, name))
	}
	return dir
}

// ClusterAPIs matches the API packages of Cluster API v1.7.1. It has several versions of each group, and its
// core group spans several folders.
var ClusterAPIs = []string{"./api/...", "./exp/api/...", "./exp/addons/api/...", "./exp/ipam/api/...", "./internal/apis/...", "./bootstrap/kubeadm/api/...", "./controlplane/kubeadm/api/..."}
