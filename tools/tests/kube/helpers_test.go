package kube

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/helpers"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const licence = "/*\nCopyright The Authors.\n*/\n"

var generatorTags = map[string]string{
	"deepcopy": "+k8s:deepcopy-gen=", "defaults": "+k8s:defaulter-gen=", "conversion": "+k8s:conversion-gen=", "validation": "+k8s:validation-gen=",
	"lifecycle": "+k8s:prerelease-lifecycle-gen=", "register": "+k8s:register-gen=", "object": "+kubebuilder:object:",
}

// wholeTree runs a generator as kube_codegen.sh or a kubebuilder Makefile does.
func (tr *tree) wholeTree(t *testing.T, name, version string, inputs, peers []string) {
	t.Helper()
	g, header := helpers.Generators[name], filepath.Join(t.TempDir(), "header")
	h.Write(t, header, licence)
	args := append([]string{"--output-file", g.File, "--go-header-file", header}, inputs...)
	switch name {
	case "object":
		args = []string{"object:headerFile=" + header, "paths={" + strings.Join(inputs, ",") + "}"}
	case "validation":
		script := h.Read(t, h.ModuleDir(t, "k8s.io/code-generator@"+version), "kube_codegen.sh")
		readOnly := regexp.MustCompile(`(?s)READONLY_PKGS=\((.*?)\)`).FindStringSubmatch(script)
		if readOnly != nil {
			peers = append(strings.Fields(readOnly[1]), peers...)
		}
		args = append(args, "--readonly-pkg="+strings.Join(peers, ","))
	}
	for _, input := range inputs {
		h.Check(t, os.RemoveAll(filepath.Join(tr.listing.Packages[input].Dir, g.File)))
	}
	h.Run(t, tr.dir, h.Tool(t, g.Tool, version), args...)
}

// generate returns one package's file, and the errors that it would fail with.
func (tr *tree) generate(t *testing.T, name, version, importPath string, peers ...string) (string, error) {
	t.Helper()
	g := helpers.Generators[name]
	plan, err := g.Plan(tr.stubs, helpers.Config{ImportPath: importPath, GOARCH: "amd64", Header: []byte(licence), Peers: peers})
	if err != nil {
		return "", err
	}
	result := run(t, &plan, version)
	text, err := g.Check(&plan, &result)
	if warnings := diagnose.Warnings(&plan, &result); err == nil && warnings != nil {
		err = warnings
	}
	return text, err
}

var packageClause = regexp.MustCompile(`(?m)^package .*$`)

// compare checks each tagged package, and that at least so many files were compared.
func (tr *tree) compare(t *testing.T, name, version string, atLeast int, peers ...string) {
	t.Run(name, func(t *testing.T) {
		inputs, compared := tr.tagged(t, generatorTags[name]), 0
		tr.wholeTree(t, name, version, inputs, peers)
		for _, input := range inputs {
			// Gazelle finds these for a package whose imports another one generates for.
			var servers []string
			if strings.Contains(input, "/multiple_packages/") && path.Base(input) == "consumer" {
				servers = slices.DeleteFunc(slices.Clone(inputs), func(other string) bool {
					return !strings.Contains(other, "/multiple_packages/") || path.Base(other) == "consumer"
				})
			}
			got, problem := tr.generate(t, name, version, input, append(servers, peers...)...)
			want, err := os.ReadFile(filepath.Join(tr.listing.Packages[input].Dir, helpers.Generators[name].File))
			if err != nil {
				if problem != nil || strings.Contains(got, "\nfunc ") {
					t.Errorf("upstream wrote nothing for %s, but got %v\n%s", input, problem, got)
				}
				continue
			}
			// Upstream's clause has the folder's name, even where that doesn't compile.
			h.Same(t, fmt.Sprint(input, " (", problem, ")"), packageClause.ReplaceAllString(got, ""), packageClause.ReplaceAllString(string(want), ""))
			compared++
		}
		if compared < atLeast {
			t.Errorf("only %d files were compared", compared)
		}
	})
}

func TestHelpers(t *testing.T) {
	for _, version := range h.CodeGenerators() {
		t.Run(version+" sample-apiserver", func(t *testing.T) {
			tr := load(t, h.Project(t, "k8s.io/sample-apiserver@"+version, "pkg/apis"), "./pkg/apis/wardle", "./pkg/apis/wardle/v1alpha1", "./pkg/apis/wardle/v1beta1")
			for name, files := range map[string]int{"deepcopy": 3, "defaults": 2, "conversion": 2, "lifecycle": 1} {
				tr.compare(t, name, version, files)
			}
		})
		t.Run(version+" api", func(t *testing.T) {
			tr := load(t, h.Project(t, "k8s.io/api@"+version), "./...")
			tr.compare(t, "deepcopy", version, 55)
			tr.compare(t, "lifecycle", version, 50)
		})
		t.Run(version+" output_tests", func(t *testing.T) {
			dir := h.Project(t, "k8s.io/code-generator@"+version)
			load(t, dir, "./cmd/deepcopy-gen/output_tests/...").compare(t, "deepcopy", version, 8)
			load(t, dir, "./cmd/defaulter-gen/output_tests/...").compare(t, "defaults", version, 5)
			load(t, dir, "./cmd/register-gen/output_tests/...").compare(t, "register", version, 1)
			const scheme = "k8s.io/code-generator/cmd/validation-gen/testscheme"
			load(t, dir, "./cmd/validation-gen/output_tests/...", scheme).compare(t, "validation", version, 60,
				"k8s.io/code-generator/cmd/validation-gen/output_tests/_codegenignore/other")
		})
	}
}

func TestClusterAPIsHelpers(t *testing.T) {
	dir := clusterAPI(t)
	for _, version := range h.ControllerTools() {
		load(t, dir, h.ClusterAPIs...).compare(t, "object", version, 10)
	}
	for _, version := range h.CodeGenerators() {
		load(t, dir, h.ClusterAPIs...).compare(t, "conversion", version, 4)
	}
}
