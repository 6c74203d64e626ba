package kube

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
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
	g, header := builtIn(name), filepath.Join(t.TempDir(), "header")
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

// generate returns one package's file, and what the build would say of it. Gazelle must have run.
func (tr *tree) generate(t *testing.T, name, version, importPath string, byHand ...string) (string, []string) {
	t.Helper()
	target, stubs := tr.library(t, importPath, byHand)
	target.Runs = []job.Run{builtIn(name)}
	b := runTarget(t, stubs, target, at(t, version))
	if b.results == nil || b.results[0].Failed {
		return "", findings(b.err, b.warnings)
	}
	return b.plans[0].GoFile(b.results[0], b.plans[0].File, importPath), findings(b.err, b.warnings)
}

var packageClause = regexp.MustCompile(`(?m)^package .*$`)

// expectations says what a comparison allows.
type expectations struct {
	// files is the least number that must be compared.
	files int
	// findings holds a part of each finding that the inputs are known to deserve. Any other fails the test.
	findings []string
	// readOnly holds the packages that the project's own script passes with a flag.
	readOnly []string
}

// compare checks each tagged package.
func (tr *tree) compare(t *testing.T, name, version string, expected expectations) {
	t.Run(name, func(t *testing.T) {
		inputs, compared := tr.tagged(t, generatorTags[name]), 0
		tr.wholeTree(t, name, version, inputs, expected.readOnly)
		for _, input := range inputs {
			got, said := tr.generate(t, name, version, input, expected.readOnly...)
			for _, f := range said {
				if !slices.ContainsFunc(expected.findings, func(part string) bool { return strings.Contains(f, part) }) {
					t.Errorf("%s: %s", input, f)
				}
			}
			want, err := os.ReadFile(filepath.Join(tr.listing.Packages[input].Dir, builtIn(name).File))
			if err != nil {
				if strings.Contains(got, "\nfunc ") {
					t.Errorf("upstream wrote nothing for %s, but got\n%s", input, got)
				}
				continue
			}
			// Upstream's clause has the folder's name, even where that doesn't compile.
			h.Same(t, input, packageClause.ReplaceAllString(got, ""), packageClause.ReplaceAllString(string(want), ""))
			compared++
		}
		if compared < expected.files {
			t.Errorf("only %d files were compared", compared)
		}
	})
}

const generateAll = "# gazelle:kube_generate all"

func TestHelpers(t *testing.T) {
	for _, version := range h.CodeGenerators() {
		t.Run(version+" sample-apiserver", func(t *testing.T) {
			tr := load(t, h.Project(t, "k8s.io/sample-apiserver@"+version, "pkg/apis"), "./pkg/apis/wardle", "./pkg/apis/wardle/v1alpha1", "./pkg/apis/wardle/v1beta1")
			tr.gazelle(t, generateAll, ".")
			for name, files := range map[string]int{"deepcopy": 3, "defaults": 2, "conversion": 2, "lifecycle": 1} {
				tr.compare(t, name, version, expectations{files: files})
			}
		})
		t.Run(version+" api", func(t *testing.T) {
			tr := load(t, h.Project(t, "k8s.io/api@"+version), "./...")
			tr.gazelle(t, generateAll, ".")
			tr.compare(t, "deepcopy", version, expectations{files: 55})
			tr.compare(t, "lifecycle", version, expectations{files: 50})
		})
		t.Run(version+" output_tests", func(t *testing.T) {
			dir := h.Project(t, "k8s.io/code-generator@"+version)
			const tests = "k8s.io/code-generator/cmd/validation-gen/output_tests"
			tr := load(t, dir, "./cmd/validation-gen/output_tests/...", "k8s.io/code-generator/cmd/validation-gen/testscheme", tests+"/_codegenignore/other")
			tr.gazelle(t, generateAll, "cmd/deepcopy-gen", "cmd/defaulter-gen", "cmd/register-gen", "cmd/validation-gen")
			tr.compare(t, "validation", version, expectations{files: 60, readOnly: []string{tests + "/_codegenignore/other"}})
			load(t, dir, "./cmd/deepcopy-gen/output_tests/...").compare(t, "deepcopy", version, expectations{files: 8})
			load(t, dir, "./cmd/defaulter-gen/output_tests/...").compare(t, "defaults", version, expectations{files: 5, findings: []string{"defaults-unreached"}})
			load(t, dir, "./cmd/register-gen/output_tests/...").compare(t, "register", version, expectations{files: 1})
		})
	}
}

func TestClusterAPIsHelpers(t *testing.T) {
	tr := load(t, clusterAPI(t), h.ClusterAPIs...)
	tr.gazelle(t, generateAll, ".")
	for _, version := range h.ControllerTools() {
		tr.compare(t, "object", version, expectations{files: 10})
	}
	for _, version := range h.CodeGenerators() {
		// Its Makefile names peers that no tag does, so the tags alone leave some fields without a conversion.
		tr.compare(t, "conversion", version, expectations{files: 4, findings: []string{"needs a conversion from"}})
	}
}
