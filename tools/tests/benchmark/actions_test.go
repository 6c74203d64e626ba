package benchmark

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/generators"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// A build runs the actions of the kube rules as Bazel does: as many at once as there are cores, the stubs
// in workers, and a KubeGen only if its job has changed.
type build struct {
	b              *testing.B
	out, platform  string
	builder, gofmt string
	// stubs holds the request for each package's stub, and deps all that each package imports.
	stubs map[string][]string
	deps  map[string][]string
	// imports holds what each first-party package imports itself.
	imports map[string][]string
	// far holds the packages that get no stub, as KubeStage's arguments for their sources.
	far map[string][]string
	// ran holds the last job behind each result.
	ran   sync.Map
	cores chan struct{}
	mu    sync.Mutex
	peak  float64
}

// A target is the settings of one rule, as its Starlark gives them.
type target struct {
	step             string
	packages, tools  []string
	settings, verify map[string]any
	inputs, outputs  []string
}

// newBuild builds the tools and the standard library's stubs, which depend only on the SDK.
func newBuild(b *testing.B, dir string, packages ...string) *build {
	env := strings.Fields(h.Run(b, dir, "go", "env", "GOOS", "GOARCH", "GOROOT"))
	x := &build{
		b: b, out: b.TempDir(), gofmt: env[2] + "/bin/gofmt", stubs: map[string][]string{}, deps: map[string][]string{}, imports: map[string][]string{}, cores: make(chan struct{}, runtime.NumCPU()),
		builder: h.V37.Build(b, h.Module+"/tools/actions/builder"),
	}
	x.platform = fmt.Sprintf(`{"goos": %q, "goarch": %q, "pure": true, "firstParty": %%v}`, env[0], env[1])
	h.Run(b, x.out, x.builder, "stub_stdlib", fmt.Sprintf(x.platform, false), "root_file="+env[2]+"/ROOT", "out=stdlib")
	const format = "{{if not .Standard}}{{.ImportPath}}\t{{.Module.Main}}\t{{join .Deps \" \"}}\t{{join .Imports \" \"}}{{range .GoFiles}}\tsrc={{$.Dir}}/{{.}}{{end}}{{end}}"
	for line := range strings.Lines(h.Run(b, dir, "go", append([]string{"list", "-deps", "-f", format}, packages...)...)) {
		f := strings.Split(strings.TrimSpace(line), "\t")
		// Gazelle leaves the generated files out of srcs.
		srcs := slices.DeleteFunc(f[4:], func(src string) bool { return f[1] == "true" && strings.Contains(src, "zz_generated") })
		x.stubs[f[0]], x.deps[f[0]] = append([]string{"stub", fmt.Sprintf(x.platform, f[1]), "out=" + url.PathEscape(f[0])}, srcs...), append(strings.Fields(f[2]), f[0])
		if f[1] == "true" {
			x.imports[f[0]] = append(strings.Fields(f[3]), f[0])
		}
	}
	return x
}

// keepNear does what near_stubs does for a kube_crds of some packages.
func (x *build) keepNear(packages []string) {
	x.far = map[string][]string{}
	for importPath, request := range x.stubs {
		if x.imports[importPath] == nil && !slices.ContainsFunc(packages, func(own string) bool { return slices.Contains(x.imports[own], importPath) }) {
			for _, src := range request[3:] {
				x.far[importPath] = append(x.far[importPath], "far="+importPath+"="+strings.TrimPrefix(src, "src="))
			}
			delete(x.stubs, importPath)
		}
	}
}

func (x *build) spawn(command ...string) {
	x.cores <- struct{}{}
	c := measure(x.b, x.out, command...)
	<-x.cores
	x.mu.Lock()
	defer x.mu.Unlock()
	x.peak = max(x.peak, c.mib)
}

// after builds what depends on an edited package, or everything if that is "".
func (x *build) after(edited string, targets []target) cost {
	requests := make([]string, cap(x.cores))
	for i, importPath := range slices.Sorted(maps.Keys(x.stubs)) {
		if edited == "" || edited == importPath {
			requests[i%len(requests)] += encode(map[string]any{"arguments": x.stubs[importPath]}) + "\n"
		}
	}
	if x.peak = 0; edited == "" {
		x.ran.Clear()
	}
	c := timed(func() {
		var group sync.WaitGroup
		for i, text := range requests {
			h.Write(x.b, filepath.Join(x.out, fmt.Sprint("requests", i)), text)
			group.Go(func() {
				x.spawn("sh", "-c", `exec "$0" --persistent_worker <"$1"`, x.builder, fmt.Sprint("requests", i))
			})
		}
		group.Wait()
		for i, t := range targets {
			group.Go(func() { x.target(fmt.Sprint("target", i), t, edited) })
		}
		group.Wait()
	})
	return cost{c.seconds, x.peak}
}

func (x *build) target(name string, t target, edited string) {
	var needed []string
	for _, importPath := range t.packages {
		needed = append(needed, x.deps[importPath]...)
	}
	if slices.Sort(needed); edited != "" && !slices.Contains(needed, edited) {
		return
	}
	t.settings["goos"], t.settings["goarch"], t.settings["year"] = runtime.GOOS, runtime.GOARCH, "2026"
	t.settings["far"] = json.RawMessage(fmt.Sprintf(x.platform, false))
	stage := append([]string{"stage", encode(t.settings), "stdlib=stdlib"}, t.inputs...)
	check := append([]string{x.builder, t.step, encode(map[string]any{"outputs": t.verify})}, t.outputs...)
	for _, importPath := range slices.Compact(needed) {
		if stage = append(stage, x.far[importPath]...); x.stubs[importPath] != nil {
			stage = append(stage, "stub="+importPath+"="+url.PathEscape(importPath))
		}
	}
	for i := range t.tools {
		job := fmt.Sprint(name, "_", i)
		stage = append(stage, "job="+job, "plan="+job+".plan")
		check = append(check, "job="+job, "plan="+job+".plan", "result="+job+".result")
	}
	h.Write(x.b, filepath.Join(x.out, name), strings.Join(stage, "\n"))
	x.spawn(x.builder, "@"+name)
	var group sync.WaitGroup
	for i, tool := range t.tools {
		job := fmt.Sprint(name, "_", i)
		text := h.Read(x.b, x.out, job)
		if last, _ := x.ran.Swap(job, text); last != text {
			group.Go(func() {
				x.spawn(x.builder, "run", "{}", "gofmt="+x.gofmt, "job="+job, "result="+job+".result", "tool="+tool)
			})
		}
	}
	group.Wait()
	x.spawn(check...)
}

// builtIn returns the settings for a run of a built-in generator.
func builtIn(name string) job.Run {
	g := generators.BuiltIn()[slices.IndexFunc(generators.BuiltIn(), func(g generators.Generator) bool { return g.Name == name })]
	return job.Run{Tool: g.Tool, Args: g.Args, Checks: g.Checks, IgnoresTypeErrors: g.IgnoresTypeErrors, MayWriteNothing: g.MayWriteNothing, UsesDriver: g.UsesDriver, File: g.Out}
}

func encode(settings map[string]any) string {
	data, _ := json.Marshal(settings) // only text, numbers and lists
	return string(data)
}
