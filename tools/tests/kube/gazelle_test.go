package kube

import (
	"bytes"
	"log"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bazel-contrib/bazel-gazelle/v2/cmd/gazelle/update"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// gazelle gives some folders a directive and runs Gazelle on the tree, so that tests need name no peer and list
// no package. It returns what Gazelle said.
func (tr *tree) gazelle(t *testing.T, directives string, folders ...string) string {
	t.Helper()
	for _, folder := range folders {
		h.Write(t, filepath.Join(tr.dir, folder, "BUILD.bazel"), directives+"\n")
	}
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	// With vendoring, another module's label is its import path.
	args := []string{"-repo_root", tr.dir, "-go_prefix", tr.module, "-external", "vendored", "-go_naming_convention", "import"}
	if err := update.Run(t.Context(), []language.Language{golang.NewV2(), gazelle.NewV2()}, tr.dir, args); err != nil {
		t.Fatalf("%v:\n%s", err, &logged)
	}
	return logged.String()
}

// rule returns a package's rule of a kind, or nil.
func (tr *tree) rule(t *testing.T, importPath, kind string) (*rule.File, *rule.Rule) {
	t.Helper()
	rel, isOurs := strings.CutPrefix(importPath+"/", tr.module+"/")
	f, err := rule.LoadFile(filepath.Join(tr.dir, rel, "BUILD.bazel"), strings.TrimSuffix(rel, "/"))
	if !isOurs || os.IsNotExist(err) {
		return nil, nil
	}
	h.Check(t, err)
	if i := slices.IndexFunc(f.Rules, func(r *rule.Rule) bool { return r.Kind() == kind }); i >= 0 {
		return f, f.Rules[i]
	}
	return f, nil
}

// listed returns the import paths of the labels in an attribute of a package's rule.
func (tr *tree) listed(t *testing.T, importPath, kind, attr string) (importPaths []string) {
	t.Helper()
	f, r := tr.rule(t, importPath, kind)
	if r == nil {
		return nil
	}
	for _, text := range r.AttrStrings(attr) {
		to, err := label.Parse(text)
		h.Check(t, err)
		if vendored, ok := strings.CutPrefix(to.Pkg, "vendor/"); ok {
			importPaths = append(importPaths, vendored)
		} else {
			importPaths = append(importPaths, path.Join(tr.module, to.Abs("", f.Pkg).Pkg))
		}
	}
	return importPaths
}

// dependencies returns all that a package's library depends on under Bazel.
func (tr *tree) dependencies(t *testing.T, importPath string) map[string]bool {
	t.Helper()
	found := map[string]bool{}
	for todo := []string{importPath}; len(todo) > 0; todo = todo[1:] {
		next := tr.listed(t, todo[0], "go_kube_library", "peers")
		if p, _ := tr.stubs(todo[0]); p != nil {
			next = append(next, p.Imports()...)
		}
		for _, dep := range append(next, "k8s.io/apimachinery/pkg/apis/meta/v1") {
			if !found[dep] {
				found[dep], todo = true, append(todo, dep)
			}
		}
	}
	return found
}

// library returns what a package's go_kube_library gives its actions. byHand holds peers that the user adds.
func (tr *tree) library(t *testing.T, importPath string, byHand []string) (checks.Target, stage.Source) {
	t.Helper()
	c := checks.Target{Target: job.Target{ImportPath: importPath, Packages: []string{importPath}, Header: withHeader(licence)}, Elsewhere: map[string][]string{}}
	c.Peers = append(tr.listed(t, importPath, "go_kube_library", "peers"), byHand...)
	if _, r := tr.rule(t, importPath, "go_kube_library"); r != nil && r.Attr("elsewhere") != nil {
		for _, entry := range r.Attr("elsewhere").(*bzl.DictExpr).List {
			c.Elsewhere[entry.Key.(*bzl.StringExpr).Value] = bzl.Strings(entry.Value)
		}
	}
	visible := tr.dependencies(t, importPath)
	if visible[importPath] {
		t.Fatalf("%s depends on itself", importPath)
	}
	return c, func(wanted string) (*stub.Package, error) {
		if wanted != importPath && !visible[wanted] && !slices.Contains(byHand, wanted) && strings.Contains(wanted, ".") {
			return nil, nil
		}
		return tr.stubs(wanted)
	}
}
