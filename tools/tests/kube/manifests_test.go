package kube

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func clusterAPI(t *testing.T) string { return h.Project(t, "sigs.k8s.io/cluster-api@v1.7.1") }

// A manifest is a kube_crds, kube_rbac or kube_webhooks.
type manifest struct {
	Generator, Header string
	Options, Packages []string
}

func (c manifest) target() checks.Target {
	target := checks.Target{Target: job.Target{ImportPath: "workspace.invalid", Packages: c.Packages}, Runs: []job.Run{builtIn(c.Generator, c.Options...)}}
	if c.Header != "" {
		target.Header = withHeader(c.Header)
	}
	if c.Generator == "crd" {
		parents := map[string]bool{}
		for _, importPath := range c.Packages {
			parents[path.Dir(importPath)] = true
		}
		target.Groups = len(parents)
	}
	return target
}

func (tr *tree) manifests(t *testing.T, stubs stage.Source, c manifest, version string) ([]stage.File, []string) {
	t.Helper()
	b := runTarget(t, stubs, c.target(), at(t, version))
	if b.err != nil {
		return nil, findings(b.err, b.warnings)
	}
	files, err := manifests.Files(b.plans, b.results, version)
	return files, findings(err, b.warnings)
}

func TestHeaderOfManifests(t *testing.T) {
	dir := t.TempDir()
	h.NewModule(t, dir, "example.com/m")
	h.Write(t, dir+"/c/c.go", "package c\n\n// +kubebuilder:rbac:groups=a,resources=b,verbs=get\n")
	tr := load(t, dir, "./c")
	for header, want := range map[string]string{"# Ours": "# Ours\n---\n", "# Ours\n\n/* Go */\n": "hack/header.txt:3: the header has text outside", "#\xff\xfe": "header.txt:1: "} {
		files, said := tr.manifests(t, tr.stubs, manifest{"rbac", header, []string{"roleName=r"}, []string{"example.com/m/c"}}, h.ControllerTool())
		h.Contains(t, string(manifests.Join(files))+strings.Join(said, "\n"), want)
	}
}

func TestClusterAPIsManifests(t *testing.T) {
	tr := load(t, clusterAPI(t), append(slices.Clone(h.ClusterAPIs), "./internal/controllers/...", "./internal/webhooks/...", ".")...)
	for _, version := range h.ControllerTools() {
		for _, c := range []manifest{
			{Generator: "crd", Options: []string{"crdVersions=v1"}, Packages: tr.tagged(t, "+groupName")},
			{Generator: "rbac", Options: []string{`roleName="manager-role"`}, Packages: tr.tagged(t, "+kubebuilder:rbac")},
			{Generator: "webhook", Packages: tr.tagged(t, "+kubebuilder:webhook")},
		} {
			t.Run(version+" "+c.Generator, func(t *testing.T) {
				// RBAC and webhooks get no dependency's stub.
				files, said := tr.manifests(t, func(importPath string) (*stub.Package, error) {
					if c.Generator != "crd" && !slices.Contains(c.Packages, importPath) {
						return nil, nil
					}
					return tr.stubs(importPath)
				}, c, version)
				if said != nil {
					t.Errorf("got %s", said)
				}
				want := t.TempDir()
				h.Run(t, tr.dir, h.Tool(t, "controller-gen", version),
					strings.TrimSuffix(c.Generator+":"+strings.Join(c.Options, ","), ":"), "paths={"+strings.Join(c.Packages, ",")+"}", "output:dir="+want)
				sameFiles(t, files, want, always)
			})
		}
	}
}
