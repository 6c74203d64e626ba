package kube

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/kube/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/stub"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func clusterAPI(t *testing.T) string { return h.Project(t, "sigs.k8s.io/cluster-api@v1.7.1") }

func (tr *tree) manifests(t *testing.T, stubs stage.Source, c manifests.Config, version string) ([]stage.File, []string) {
	t.Helper()
	c.GOARCH, c.Jobs = "amd64", 1
	if c.Generator == "crd" {
		parents := map[string]bool{}
		for _, importPath := range c.Packages {
			parents[path.Dir(importPath)] = true
		}
		c.Jobs = len(parents)
	}
	plans, err := manifests.Plans(stubs, c)
	if err != nil {
		return nil, findings(err)
	}
	results := runAll(t, plans, version)
	files, err := manifests.Check(c, plans, results, version)
	said := findings(err)
	for i := range plans {
		said = append(said, findings(nil, diagnose.Warnings(&plans[i], &results[i]))...)
	}
	return files, said
}

func TestClusterAPIsManifests(t *testing.T) {
	tr := load(t, clusterAPI(t), append(slices.Clone(h.ClusterAPIs), "./internal/controllers/...", "./internal/webhooks/...", ".")...)
	for _, version := range h.ControllerTools() {
		for _, c := range []manifests.Config{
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
