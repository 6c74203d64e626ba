package conformance

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/compact"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const compareProgram = `package main

import (
	"fmt"
	"net/url"
	"reflect"

	"k8s.io/kube-openapi/pkg/validation/spec"

	compact "%[1]s/compact/%[2]s"
	upstream "%[1]s/upstream/%[2]s"
)

func main() {
	ref := func(name string) spec.Ref { return spec.MustCreateRef("#/" + url.PathEscape(name)) }
	got, want := compact.GetOpenAPIDefinitions(ref), upstream.GetOpenAPIDefinitions(ref)
	for name := range want {
		if !reflect.DeepEqual(got[name], want[name]) {
			fmt.Printf("%%s is\n%%#v, not\n%%#v\n", name, got[name], want[name])
		}
	}
	fmt.Print("equal: ", len(want) > 0 && reflect.DeepEqual(got, want))
}
`

// TestCompactFormReturnsUpstreamsValues compiles upstream's file and its compact form into one program.
func TestCompactFormReturnsUpstreamsValues(t *testing.T) {
	dir := t.TempDir()
	h.NewModule(t, dir, h.Fixtures)
	var cases []string
	for _, c := range h.ExtractCases(t, dir) {
		if !c.CommandOnly && c.Since <= h.V37.Minor {
			cases = append(cases, c.Inputs...)
		}
	}
	h.Write(t, filepath.Join(dir, "make/doc.go"), "// +k8s:openapi-gen=true\npackage make\n\ntype Car struct{ Make string }\n\nfunc (Car) OpenAPIModelName() string { return \"car\" }\n")
	g := random{Rand: rand.New(rand.NewPCG(7, 0)), module: h.Fixtures, minor: h.V37.Minor}
	// The names are those of the output packages. In one called spec, upstream renames its import.
	for name, inputs := range map[string][]string{
		"cases":      cases,
		"random":     g.write(t, dir),
		"kubernetes": append([]string{"k8s.io/api/core/v1"}, h.AllOfKubernetes[1:]...),
		"builtin":    {"./make"},
		"spec":       {h.Fixtures + "/markers/a"},
	} {
		t.Run(name, func(t *testing.T) {
			var flags []string
			if name == "random" {
				flags = []string{"--output-model-name-file", "names.go"}
			}
			// Ours has upstream's bytes wherever those compile.
			source := h.Generate(t, h.V37.Ours(t), dir, h.Fixtures+"/upstream/"+name, append(flags, inputs...)...).Definitions
			compacted, err := compact.File([]byte(source))
			h.Check(t, err)
			if before, after := strings.Count(source, "\n"), strings.Count(string(compacted), "\n"); name == "kubernetes" && after > before/3 {
				t.Errorf("%d lines became %d", before, after)
			}
			h.Write(t, filepath.Join(dir, "upstream", name, "out.go"), source)
			h.Write(t, filepath.Join(dir, "compact", name, "out.go"), string(compacted))
			h.Write(t, filepath.Join(dir, "compare", name, "main.go"), fmt.Sprintf(compareProgram, h.Fixtures, name))
			h.Same(t, "the comparison", h.Run(t, dir, "go", "run", "./compare/"+name), "equal: true")
		})
	}
}
