package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const definitionsFile = "zz_generated.openapi.go"

func TestFixtures(t *testing.T) {
	w := h.CopyExample(t, "basic")
	checkExample(t, w)
	h.Check(t, os.RemoveAll(w.Path("api")))
	h.NewModule(t, w.Dir, h.Fixtures)
	w.Edit(t, "MODULE.bazel", `"io_k8s_kube_openapi"`, `"io_k8s_kube_openapi", "io_k8s_utils", "io_k8s_klog_v2"`)
	w.Edit(t, "BUILD.bazel", "\ngazelle(", "\n# gazelle:openapi model_names\ngazelle(")
	h.Write(t, w.Path(".bazelrc"), "build --worker_sandboxing\n") // so that an undeclared input fails
	runAll(t, w,
		subtest{"same bytes as the command", testSameAsCommand},
		subtest{"one result", testOneResult},
		subtest{"compact form", testCompactForm},
		// From here on there is a vendor folder, which the go command refuses.
		subtest{"layouts", testLayouts},
		subtest{"definitions compiled alone", testCompileAlone},
		subtest{"platforms", testPlatforms},
		subtest{"errors", testErrors},
		subtest{"misused attributes", testMisuse},
		subtest{"side targets", testHelpers},
		subtest{"shipped files", testShippedFiles},
		subtest{"remote execution", testRemoteFixture},
	)
}

func testSameAsCommand(t *testing.T, w *h.Workspace) {
	want := map[string]h.Output{}
	targets := []string{"--output_groups=+openapi_violations"}
	for _, c := range h.ExtractCases(t, w.Dir) {
		if c.CommandOnly || c.Since > h.V37.Minor {
			continue
		}
		label := c.Name + "/out:out_openapi"
		want[label] = h.Generate(t, h.V37.Ours(t), w.Dir, h.Fixtures+"/"+c.Name+"/out", c.Inputs...)
		targets = append(targets, "//"+label)
		h.Write(t, w.Path(c.Name, "out/BUILD.bazel"), "# gazelle:openapi_packages "+strings.Join(c.Inputs, " ")+"\n")
	}
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "build", targets...)
	for label, command := range want {
		h.Same(t, label, w.Generated(t, label, definitionsFile), command.Definitions)
		h.Same(t, label+" report", w.Generated(t, label, "violations.report"), command.Report)
	}
}

func testLayouts(t *testing.T, w *h.Workspace) {
	h.AddGoFlag(t, "-mod=mod") // the vendor folder is only Bazel's
	h.Extract(t, h.Read(t, "../testdata/layouts.txtar"), w.Dir)
	tekton := h.Generate(t, h.V37.Upstream(t), w.Dir, h.Fixtures+"/tekton/pipeline", "./tekton/...").Definitions
	w.Run(t, "run", "//:gazelle")
	w.Run(t, "run", "//:gazelle", "--", "-mode=diff")
	w.Run(t, "test", "//kserve/...", "//capi/...", "//alone/...", "//generated/...", "//vendoring/...", "//tekton/...", "//odd/...", "--output_groups=+compilation_outputs")

	h.Contains(t, w.Generated(t, "kserve/v1beta1:v1beta1_openapi", "openapi_generated.go"), `kserve/v1alpha1.Runtime":`, `Required: []string{"runtime"},`)
	h.Contains(t, w.Generated(t, "alone/go-openapi:go-openapi_openapi", definitionsFile), "\npackage go_openapi\n")
	h.Contains(t, w.Generated(t, "generated:generated_openapi", definitionsFile), `generated.FromRule":`)
	h.Contains(t, w.Generated(t, "vendoring:vendoring_openapi", definitionsFile), `lib "example.org/lib"`, "lib.Vendored{}.OpenAPIModelName():")
	h.Same(t, "Tekton's layout", w.Generated(t, "tekton/pipeline:pipeline_openapi", definitionsFile), tekton)
	h.Contains(t, w.Generated(t, "odd/experiment:experiment_openapi", definitionsFile), `ref("example.com/fixtures/odd/experiment.E")`)
}

func testPlatforms(t *testing.T, w *h.Workspace) {
	const label = "platforms:platforms_openapi"
	for want, flag := range map[string]string{
		"OnDarwin":  "--platforms=@rules_go//go/toolchain:darwin_arm64",
		"OnWindows": "--platforms=@rules_go//go/toolchain:windows_amd64",
		"OnTag":     "--@rules_go//go/config:tags=enterprise",
	} {
		// Without the last flag, a build tag makes Bazel compile the tools again.
		w.Run(t, "build", "//"+label, flag, "--incompatible_exclude_starlark_flags_from_exec_config")
		if got := w.Generated(t, label, definitionsFile); strings.Count(got, "platforms.On") != 1 || !strings.Contains(got, want) {
			t.Errorf("with %s:\n%s", flag, got)
		}
	}
	w.Run(t, "build", "//odd/windows:windows_openapi", "--platforms=@rules_go//go/toolchain:windows_amd64")
	h.Contains(t, w.Generated(t, "odd/windows:windows_openapi", definitionsFile), "windows.OnlyThere")
}

func testErrors(t *testing.T, w *h.Workspace) {
	h.Contains(t, w.Fail(t, "build", "--keep_going", "//errors:all"),
		"errors/types.go:7: the type of A.B doesn't resolve: the import example.com/fixtures/kserve/v1alpha1 was not found",
		"alone/use.go:1: example.com/fixtures/alone is listed in packages, but yields nothing",
		"errors/types.go:7: A.B refers to v1alpha1.Runtime, which has no definition",
		"errors/header.txt:1: the header has YEAR")
	h.Contains(t, w.Generated(t, "errors:clean", definitionsFile), "// Copyright 1999\n")
}

// testShippedFiles rebuilds what two Kubernetes modules check in, from their API packages alone.
func testShippedFiles(t *testing.T, w *h.Workspace) {
	const common = "k8s.io/apimachinery/pkg/apis/meta/v1 k8s.io/apimachinery/pkg/runtime k8s.io/apimachinery/pkg/version k8s.io/apimachinery/pkg/api/resource"
	for name, m := range map[string]struct {
		group, inputs string
		versions      []string
	}{
		"apiextensions-apiserver": {"apiextensions", common + " k8s.io/api/autoscaling/v1", []string{"v1", "v1beta1"}},
		"sample-apiserver":        {"wardle", common, []string{"v1alpha1", "v1beta1"}},
	} {
		module := h.ModuleDir(t, "k8s.io/"+name+"@v0.37.2")
		group := "pkg/apis/" + m.group
		for _, dir := range append(m.versions, ".") {
			files, err := filepath.Glob(filepath.Join(module, group, dir, "*.go"))
			h.Check(t, err)
			for _, file := range files {
				if !strings.HasSuffix(file, "_test.go") {
					h.Write(t, w.Path(name, group, dir, filepath.Base(file)), h.Read(t, file))
				}
			}
		}
		h.Write(t, w.Path(name, "hack/boilerplate.go.txt"), h.Read(t, module, "hack/boilerplate.go.txt"))
		h.Write(t, w.Path(name, "BUILD.bazel"), "# gazelle:prefix k8s.io/"+name+"\n# gazelle:openapi_header hack/boilerplate.go.txt\n")
		h.Write(t, w.Path(name, "pkg/generated/openapi/BUILD.bazel"), "# gazelle:openapi_packages //"+name+"/pkg/apis/... "+m.inputs+"\n")
		w.Run(t, "run", "//:gazelle")
		w.Run(t, "build", "//"+name+"/...", "--output_groups=+compilation_outputs")

		h.Same(t, name, w.Generated(t, name+"/pkg/generated/openapi:openapi_openapi", definitionsFile), h.Read(t, module, "pkg/generated/openapi", definitionsFile))
		for _, version := range m.versions {
			const names = "zz_generated.model_name.go"
			built, err := filepath.Glob(w.Path("bazel-bin", name, group, version, "*", names))
			if h.Check(t, err); len(built) != 1 {
				t.Fatalf("%s has the model-name files %v", version, built)
			}
			h.Same(t, built[0], h.Read(t, built[0]), h.Read(t, module, group, version, names))
		}
	}
}
