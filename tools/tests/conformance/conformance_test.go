// Package conformance checks that the command writes upstream's bytes, by running both.
package conformance

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// compare runs both generators at one version, and returns our output.
func compare(t *testing.T, v h.Version, dir, outputPkg string, args ...string) h.Output {
	t.Helper()
	ours, upstream := h.Generate(t, v.Ours(t), dir, outputPkg, args...), h.Generate(t, v.Upstream(t), dir, outputPkg, args...)
	h.Same(t, v.Name+" definitions", ours.Definitions, upstream.Definitions)
	h.Same(t, v.Name+" report", ours.Report, upstream.Report)
	return ours
}

func atEachVersion(t *testing.T, test func(*testing.T, h.Version)) {
	for _, v := range h.Versions() {
		t.Run(v.Name, func(t *testing.T) { test(t, v) })
	}
}

func TestCases(t *testing.T) {
	dir := t.TempDir()
	h.NewModule(t, dir, h.Fixtures)
	for _, c := range h.ExtractCases(t, dir) {
		t.Run(c.Name, func(t *testing.T) {
			for _, v := range h.Versions() {
				if v.Minor < c.Since {
					continue
				}
				if ours := compare(t, v, dir, h.Fixtures+"/out", c.Inputs...); v.Minor >= h.V37.Minor {
					h.Contains(t, ours.Definitions, c.Want...)
				}
			}
		})
	}
}

func TestRealProjects(t *testing.T) {
	const capi, kserve = "sigs.k8s.io/cluster-api/api/v1beta1", "github.com/kserve/kserve/pkg/apis/serving/"
	for _, v := range h.LastIfShort(h.Versions()) {
		for _, p := range []struct {
			name, dir, outputPkg string
			inputs               []string
			atLeast              int
		}{
			{"kubernetes", v.UserModule(t), "example.com/openapi", h.AllOfKubernetes, 1000},
			{"cluster-api", h.Path("tools/tests/projects/cluster-api"), capi, []string{capi}, 50},
			{"kserve", h.Path("tools/tests/projects/kserve"), kserve + "v1beta1", []string{kserve + "v1alpha1", kserve + "v1beta1"}, 50},
		} {
			t.Run(v.Name+" "+p.name, func(t *testing.T) {
				ours := compare(t, v, p.dir, p.outputPkg, p.inputs...)
				if n := strings.Count(ours.Definitions, "\nfunc schema_"); n < p.atLeast {
					t.Errorf("only %d types were generated", n)
				}
				if strings.Contains(ours.Stderr, "warning:") {
					t.Errorf("code that isn't first-party got warnings:\n%s", ours.Stderr)
				}
			})
		}
	}
}

func TestGeneratorOlderThanTheTypes(t *testing.T) {
	for old, types := range map[*h.Version]h.Version{&h.V35: h.V37, &h.V37: h.V38} {
		_, stderr, _ := h.Try(types.UserModule(t), nil, old.Ours(t), "--output-dir", t.TempDir(), "--output-pkg", "m/out", "k8s.io/apimachinery/pkg/apis/meta/v1")
		h.Contains(t, stderr, "meta/v1/", "is too old", "go mod edit -tool k8s.io/kube-openapi/cmd/openapi-gen && go mod tidy")
	}
}

func TestHeaders(t *testing.T) {
	dir := t.TempDir()
	h.Extract(t, "-- go.mod --\nmodule m\n\ngo 1.24\n-- a/a.go --\npackage a\n\n// +k8s:openapi-gen=true\ntype A struct{ B string }\n", dir)
	header := filepath.Join(dir, "header.txt")
	for _, text := range []string{
		"", "// Copyright YEAR\n", "// No final newline", "/*\r\nCopyright YEAR\r\n\r\n    indented\r\n*/\r\n", "\n\n/* blank lines */\n\n\n",
	} {
		h.Write(t, header, text)
		want := compare(t, h.V37, dir, "m/out", "--go-header-file", header, "-v", "0", "--logtostderr", "./...")
		h.Write(t, header, "\ufeff"+text)
		h.Same(t, "with a byte order mark", h.Generate(t, h.V37.Ours(t), dir, "m/out", "--go-header-file", header, "./...").Definitions, want.Definitions)
	}
}

const modelNames = `
-- go.mod --
module m

go 1.24
-- all/doc.go --
// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.all
package all
-- all/types.go --
package all

import "m/one"

type B struct{ One one.Named }

// +k8s:openapi-model-package=com.example.other
type A struct{ B []B }

// +k8s:openapi-gen=false
type Box[T any] struct{ Value T }

type Scalar string

type private struct{}
-- one/types.go --
package one

// +k8s:openapi-model-package=com.example.one
type Named struct{}

type Unnamed struct{}
-- tests/only_test.go --
package tests
-- none/types.go --
package none

type Unnamed struct{}
`

func TestModelNames(t *testing.T) {
	run := func(program string, args ...string) (files []string) {
		dir := t.TempDir()
		h.Extract(t, modelNames, dir)
		out := h.Generate(t, program, dir, "m/out", append(args, "--output-model-name-file", "names.go", "./...")...)
		paths, err := filepath.Glob(filepath.Join(dir, "*", "names.go"))
		h.Check(t, err)
		for _, path := range paths {
			files = append(files, h.Read(t, path))
		}
		return append(files, out.Definitions)
	}
	for _, v := range h.Versions() {
		ours := run(v.Ours(t))
		h.Same(t, v.Name, strings.Join(ours, ""), strings.Join(run(v.Upstream(t)), ""))
		// The oldest upstream lacks the flag, and ours has it all the same.
		if readOnly := run(v.Ours(t), "--readonly-pkg", "m/one"); len(ours) != 3 || !slices.Equal(readOnly, []string{ours[0], ours[2]}) {
			t.Errorf("%s: got %d files, and %d with --readonly-pkg", v.Name, len(ours), len(readOnly))
		}
	}
}

func TestTakesEveryUpstreamFlag(t *testing.T) {
	for _, v := range h.Versions() {
		_, upstream, _ := h.Try(".", nil, v.Upstream(t), "--help")
		_, ours, _ := h.Try(".", nil, v.Ours(t), "--help")
		flags := regexp.MustCompile(`(?m)^ +(-\w, )?--\S+`).FindAllString(upstream, -1)
		if len(flags) < 10 {
			t.Fatalf("upstream's help has only %v", flags)
		}
		h.Contains(t, ours, flags...)
	}
}
