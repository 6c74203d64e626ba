package benchmark

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const basicPackage = "example.com/basic/api/cache/v1alpha1"

// generator returns a side that writes into out.
func generator(b *testing.B, program, dir, out, outputPkg string, inputs ...string) func() cost {
	return func() cost {
		return measure(b, dir, append([]string{program, "--output-dir", out, "--output-pkg", outputPkg, "--output-file", "out.go", "-r", out + "/report"}, inputs...)...)
	}
}

func sameOutput(b *testing.B, ours, upstream string) {
	for _, name := range []string{"out.go", "report"} {
		h.Same(b, name, h.Read(b, ours, name), h.Read(b, upstream, name))
	}
}

func besideUpstream(b *testing.B, rounds int, dir, outputPkg string, inputs ...string) {
	ours, upstream := b.TempDir(), b.TempDir()
	report(b, "upstream/ours", inTurns(rounds,
		generator(b, h.V37.Upstream(b), dir, upstream, outputPkg, inputs...),
		generator(b, h.V37.Ours(b), dir, ours, outputPkg, inputs...)))
	sameOutput(b, ours, upstream)
}

func BenchmarkCommandOnKubernetes(b *testing.B) {
	besideUpstream(b, 7, h.V37.Dir, "example.com/openapi", h.AllOfKubernetes...)
}

func BenchmarkCommandOnOnePackage(b *testing.B) {
	besideUpstream(b, 9, h.Path("examples/basic"), basicPackage, basicPackage)
}

// BenchmarkActionsOnOnePackage runs OpenAPICheck and then OpenAPIGen as Bazel does, with the summaries ready.
func BenchmarkActionsOnOnePackage(b *testing.B) {
	dir, ours, upstream := h.Path("examples/basic"), b.TempDir(), b.TempDir()
	builder, openapi := h.V37.Build(b, h.Module+"/tools/actions/builder"), h.V37.Build(b, h.Module+"/tools/actions/openapi")
	env := strings.Fields(h.Run(b, dir, "go", "env", "GOOS", "GOARCH", "GOROOT"))
	platform := fmt.Sprintf(`{"goos": %q, "goarch": %q}`, env[0], env[1])
	h.Run(b, ours, builder, "summary_stdlib", platform, "root_file="+env[2]+"/ROOT", "out=stdlib")
	check := []string{
		openapi, "check", fmt.Sprintf(`{"importPath": %q, "hasSrcs": true, "definitions": true}`, basicPackage),
		"stdlib=stdlib", "model=model", "report=report", "found=found",
	}
	const format = "{{if not .Standard}}{{.ImportPath}}{{range .GoFiles}}\tsrc={{$.Dir}}/{{.}}{{end}}{{end}}"
	for i, line := range strings.Split(strings.TrimSpace(h.Run(b, dir, "go", "list", "-deps", "-f", format, basicPackage)), "\n") {
		fields := strings.Split(line, "\t")
		h.Run(b, ours, builder, append([]string{"summary", platform, fmt.Sprint("out=", i)}, fields[1:]...)...)
		check = append(check, fmt.Sprint("summary=", fields[0], "=", i), "importable="+fields[0])
	}
	report(b, "upstream/ours", inTurns(9, generator(b, h.V37.Upstream(b), dir, upstream, basicPackage, basicPackage), func() cost {
		first, second := measure(b, ours, check...), measure(b, ours, openapi, "generate", "{}", "model=model", "definitions=out.go")
		return cost{first.seconds + second.seconds, max(first.mib, second.mib)}
	}))
	sameOutput(b, ours, upstream)
}

// BenchmarkTenTimesTheTypes compares 13,000 structs with 1,300. Upstream would need many minutes for
// the former, so the bytes are compared on the latter.
func BenchmarkTenTimesTheTypes(b *testing.B) {
	dir, small, upstream := b.TempDir(), b.TempDir(), b.TempDir()
	h.NewModule(b, dir, "m")
	writeAPIs(b, filepath.Join(dir, "large"), "m/large", 650, 20)
	writeAPIs(b, filepath.Join(dir, "small"), "m/small", 65, 20)
	report(b, "large/small", inTurns(5,
		generator(b, h.V37.Ours(b), dir, b.TempDir(), "m/out", "./large/..."),
		generator(b, h.V37.Ours(b), dir, small, "m/out", "./small/...")))
	generator(b, h.V37.Upstream(b), dir, upstream, "m/out", "./small/...")()
	sameOutput(b, small, upstream)
}
