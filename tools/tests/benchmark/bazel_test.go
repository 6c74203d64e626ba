package benchmark

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// Builds our tools, and Gazelle with and without our language, for the execution platform.
const toolTargets = `
load("@gazelle//:def.bzl", "DEFAULT_LANGUAGES", "gazelle_binary")

genrule(
    name = "tools",
    outs = ["built"],
    cmd = "touch $@",
    tools = ["@rules_go_openapi//tools/actions/%s:tool" % name for name in ["builder", "openapi"]],
)

gazelle_binary(name = "plain", languages = DEFAULT_LANGUAGES)

gazelle_binary(name = "ours", languages = DEFAULT_LANGUAGES + ["@rules_go_openapi//gazelle"])
`

func newWorkspace(b *testing.B) *h.Workspace {
	w := h.CopyExample(b, "basic")
	h.Check(b, os.RemoveAll(w.Path("api")))
	w.Edit(b, "go.mod", "example.com/basic", "m")
	h.Write(b, w.Path("tools/BUILD.bazel"), toolTargets)
	return w
}

// BenchmarkColdBuild builds 100 API packages and their dependencies. Only the tools and Go's standard
// library are built beforehand, and the server is new.
func BenchmarkColdBuild(b *testing.B) {
	w := newWorkspace(b)
	writeAPIs(b, w.Path("api"), "m/api", 100, 10)
	writeAPIs(b, w.Path("checked"), "m/checked", 100, 10)
	for i := range 100 {
		dir := fmt.Sprintf("checked/g%d/v1", i)
		h.Run(b, w.Dir, h.V37.Ours(b), "--output-dir", dir, "--output-pkg", "m/"+dir, "./"+dir)
	}
	h.Write(b, w.Path("checked/BUILD.bazel"), "# gazelle:openapi off\n")
	// Any library needs the standard library, in the configuration that the others use.
	h.Write(b, w.Path("empty/empty.go"), "package empty\n")
	w.Run(b, "run", "//:gazelle")
	// Bazel redoes what came from a cache once that cache is switched off, so this has none throughout.
	w.Run(b, "build", "--disk_cache=", "//tools", "//empty")
	build := func(pattern string) func() cost {
		return func() cost {
			h.Run(b, w.Path("bazel-bin"), "sh", "-c", "chmod -R u+w . && rm -rf api checked external/*go_deps* external/rules_go_openapi*")
			w.Run(b, "shutdown")
			return timed(func() { w.Run(b, "build", "--disk_cache=", pattern) })
		}
	}
	report(b, "generated/checked-in", inTurns(9, build("//api/..."), build("//checked/...")))
}

// BenchmarkGazelle runs on 5,000 packages of three files each, one package in twenty tagged.
func BenchmarkGazelle(b *testing.B) {
	w := newWorkspace(b)
	w.Run(b, "build", "//tools:plain", "//tools:ours")
	side := func(name string) func() cost {
		dir := b.TempDir()
		h.Write(b, filepath.Join(dir, "WORKSPACE"), "")
		for i := range 5000 {
			pkg := filepath.Join(dir, fmt.Sprintf("g%d/p%d", i/50, i%50))
			files := 3
			if i%20 == 0 {
				writeAPI(b, pkg, "", 10)
				files = 1
			}
			for file := range files {
				body := strings.Repeat("// A comment of ordinary length, as in most code.\nfunc _() { _ = fmt.Sprint(1, 2, 3) }\n\n", 60)
				h.Write(b, fmt.Sprintf("%s/file%d.go", pkg, file), fmt.Sprintf("package v1\n\nimport (\n\t\"fmt\"\n\t_ \"m/g%d/p0\"\n)\n\n%s", i/100, body))
			}
		}
		return func() cost {
			return measure(b, dir, w.Path("bazel-bin/tools", name+"_", name), "-go_prefix=m", "-external=static", "-repo_root=.")
		}
	}
	report(b, "ours/plain", inTurns(31, side("ours"), side("plain")))
}

// BenchmarkAnalysis compares analysing 1,600 API packages with 400, once their shared dependencies are analysed.
func BenchmarkAnalysis(b *testing.B) {
	w := newWorkspace(b)
	for _, n := range []int{10, 400, 1600} {
		writeAPIs(b, w.Path(fmt.Sprint("n", n)), fmt.Sprint("m/n", n), n, 1)
	}
	w.Run(b, "run", "//:gazelle")
	report(b, "1600/400", inTurns(7, analyse(b, w, "//n1600/..."), analyse(b, w, "//n400/...")))
}

// analyse returns a side that analyses a pattern, after //n10. Its memory is the heap that stays.
func analyse(b *testing.B, w *h.Workspace, pattern string) func() cost {
	heap := func() (mib float64) {
		out, _, err := w.Try("info", "used-heap-size-after-gc")
		h.Check(b, err)
		_, err = fmt.Sscanf(out, "%fMB", &mib)
		h.Check(b, err)
		return mib
	}
	return func() cost {
		w.Run(b, "clean")
		w.Run(b, "build", "--nobuild", "//n10/...")
		before := heap()
		c := timed(func() { w.Run(b, "build", "--nobuild", "//n10/...", pattern) })
		return cost{c.seconds, heap() - before}
	}
}

// BenchmarkMonorepoAnalysis compares analysing 10,000 Go libraries with 2,500. One in twenty is tagged, and
// each imports four that come before it, so that most of the repository is within a few imports.
func BenchmarkMonorepoAnalysis(b *testing.B) {
	w := newWorkspace(b)
	writeAPIs(b, w.Path("n10"), "m/n10", 10, 1)
	for _, root := range []string{"ours", "plain"} {
		random := rand.New(rand.NewPCG(1, 0))
		for i := range 10_000 {
			name := func(i int) string { return fmt.Sprintf("%s/q%d/p%d", root, i/2500, i) }
			src := "package p\n"
			for range min(i, 4) {
				src += fmt.Sprintf("import _ \"m/%s\"\n", name(random.IntN(i)))
			}
			if i%20 == 19 && root == "ours" {
				src += "// +k8s:openapi-gen=true\ntype A struct{}\n"
			}
			h.Write(b, w.Path(name(i), "p.go"), src)
		}
	}
	w.Run(b, "run", "//:gazelle")
	costs := inTurns(1, analyse(b, w, "//ours/..."), analyse(b, w, "//ours/q0/..."), analyse(b, w, "//plain/..."), analyse(b, w, "//plain/q0/..."))
	report(b, "10000/2500", costs[:2])
	report(b, "plain10000/plain2500", costs[2:])
}

const upstreamForm = `
go_library(
    name = "upstream",
    srcs = [":openapi_openapi"],
    importpath = "m/openapi",
    deps = %s + ["@io_k8s_kube_openapi//pkg/common", "@io_k8s_kube_openapi//pkg/validation/spec"],
)
`

// BenchmarkOneChangedField is the wait for a library that covers all of k8s.io/api, after an edit to one field.
func BenchmarkOneChangedField(b *testing.B) {
	w := newWorkspace(b)
	writeAPI(b, w.Path("api/v1"), "", 1)
	tagged := h.Run(b, h.V37.Dir, "go", "list", "-f", "{{.ImportPath}} {{.Dir}}", "k8s.io/api/...")
	inputs := strings.Join(h.AllOfKubernetes[1:], " ")
	for line := range strings.Lines(tagged) {
		importPath, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		if doc, _ := os.ReadFile(filepath.Join(dir, "doc.go")); strings.Contains(string(doc), "+k8s:openapi-gen=true") {
			inputs += " " + importPath
		}
	}
	h.Write(b, w.Path("api/BUILD.bazel"), "# gazelle:openapi model_names\n")
	h.Write(b, w.Path("openapi/doc.go"), "package openapi\n")
	h.Write(b, w.Path("openapi/BUILD.bazel"), "# gazelle:openapi_packages //api/... "+inputs+"\n")
	w.Run(b, "run", "//:gazelle")
	// Beside it, the same definitions are compiled as upstream writes them.
	build := h.Read(b, w.Dir, "openapi/BUILD.bazel")
	h.Write(b, w.Path("openapi/BUILD.bazel"), build+fmt.Sprintf(upstreamForm, regexp.MustCompile(`packages = (\[[^\]]*\])`).FindStringSubmatch(build)[1]))

	edit := func() {
		w.Edit(b, "api/v1/types.go", "// Phase is how far", fmt.Sprint("// Phase is how far ", time.Now().UnixNano()))
	}
	side := func(target string) func() cost {
		return func() cost {
			w.Run(b, "build", target)
			edit()
			return timed(func() { w.Run(b, "build", target) })
		}
	}
	report(b, "upstream/compact", inTurns(7, side("//openapi:upstream"), side("//openapi")))
	edit()
	for _, s := range w.Spawns(b, "--jobs=1", "//openapi", "//openapi:upstream") {
		_, name, ours := strings.Cut(s.TargetLabel, "//openapi:")
		if took, err := time.ParseDuration(s.Metrics.TotalTime); err == nil && ours {
			b.ReportMetric(took.Seconds(), name+"-"+s.Mnemonic+"-s")
		}
	}
}

// BenchmarkClusterChecks is the wait after an edit to one field of examples/operator, with the default checks on its CRD and without.
func BenchmarkClusterChecks(b *testing.B) {
	w := h.CopyExample(b, "operator")
	for name, target := range map[string]string{"CRD": "//config:shipped", "all": "//..."} {
		side := func(flag string) func() cost {
			return func() cost {
				w.Run(b, "build", flag, target)
				w.Edit(b, "api/v1/types.go", "// Replicas is the number of servers.", fmt.Sprint("// Replicas is the number of servers. ", time.Now().UnixNano()))
				return timed(func() { w.Run(b, "build", flag, target) })
			}
		}
		b.Run(name, func(b *testing.B) {
			report(b, "checked/unchecked", inTurns(15, side("--run_validations"), side("--norun_validations")))
		})
	}
}
