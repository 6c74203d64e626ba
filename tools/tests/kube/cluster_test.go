package kube

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/manifests"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/checks/origins"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/judge"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	yamlfiles "github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// generated returns what the checks of a kube_crds get, and the warnings of its run.
func (tr *tree) generated(t *testing.T, c manifest) (all []judge.Generated, warnings finding.List) {
	t.Helper()
	c.Generator = "crd"
	target, tool := c.target(), h.Tool(t, "controller-gen", h.ControllerTool())
	known, err := manifests.AskMarkers(func(job *runner.Job) (*runner.Result, error) {
		return runner.Run(job, runner.Programs{Tool: tool, Self: tool}, t.TempDir())
	})
	h.Check(t, err)
	target.Runs[0].KnownMarkers = known
	b := runTarget(t, tr.stubs, target, at(t, h.ControllerTool()))
	h.Check(t, b.err)
	for i := range b.plans {
		g := judge.Generated{Graph: origins.Graph(&b.plans[i])}
		for _, f := range b.results[i].Files {
			g.CRDs = append(g.CRDs, crdset.Generated(f.Name, f.Text, "crds"))
		}
		all = append(all, g)
	}
	return all, b.warnings
}

// judgeBesideServer fails on a false error, and unless mayMiss, on a CRD that only the real server refuses.
func judgeBesideServer(t *testing.T, cluster *h.Cluster, j judge.Judge, crds []crdset.CRD, mayMiss bool) (all judge.Verdict, taken []crdset.CRD) {
	t.Helper()
	all, err := j.CRDs(crds)
	h.Check(t, err)
	for i, c := range crds {
		refusal := cluster.Create(t, h.CRDs, c.Text, true)
		if refusal == "" {
			taken = append(taken, c)
		}
		if isRefused := all.Refused[i]; isRefused != (refusal != "") && (isRefused || !mayMiss) {
			own, _ := j.CRDs(crds[i : i+1])
			t.Errorf("we say: %v\nthe server says: %.1000s\n%.5000s", own.Errors.Err(), refusal, c.Text)
		}
	}
	return all, taken
}

func TestCluster(t *testing.T) {
	cluster := h.StartCluster(t)

	// These are as in TestCases. They run "alone", or "served" by tools/server.
	t.Run("cases", func(t *testing.T) {
		eachCase(t, "cluster", func(t *testing.T, tr *tree, words []string, _ bool) (string, []string) {
			generated, warnings := tr.generated(t, parseRun(words))
			var said []string
			for _, g := range generated {
				j := judge.Judge{Generated: []judge.Generated{g}}
				if words[0] == "served" {
					j.Server = h.ServerProgram(t)
				}
				v, _ := judgeBesideServer(t, cluster, j, g.CRDs, false)
				said = append(said, findings(nil, v.Errors, v.Warnings)...)
			}
			return "", append(said, findings(nil, warnings)...)
		})
	})
	t.Run("random", func(t *testing.T) { testRandomTypes(t, cluster) })
	t.Run("upgrades", func(t *testing.T) { testUpgrades(t, cluster) })
	t.Run("sets", func(t *testing.T) { testEditedCRDs(t, cluster) })
	t.Run("sizes", func(t *testing.T) { testSizes(t, cluster) })
	t.Run("real projects", testRealCRDs)
}

func testEditedCRDs(t *testing.T, cluster *h.Cluster) {
	dir := t.TempDir()
	h.NewModule(t, dir, "example.com/m")
	h.Write(t, dir+"/v1/doc.go", packageOfKinds+kindText("Oven", "", "\t// +kubebuilder:default=12\n\t// +kubebuilder:validation:Maximum=9\n\tSize *int32 `json:\"size\"`\n"))
	generated, _ := load(t, dir, "./v1").generated(t, manifest{Packages: []string{"example.com/m/v1"}})
	source := generated[0].CRDs[0]
	for edit, want := range map[[2]string]string{
		{"default: 12", "default: 3"}:           "",
		{"scope: Namespaced", "scope: Cluster"}: "v1/doc.go:12: Oven.Size has the default 12",
		{"default: 12", "default: 13"}:          fmt.Sprintf("crds/shop.example.com_ovens.yaml:%d: Oven v1 .size has the default 13", strings.Count(source.Text[:strings.Index(source.Text, "default: 12")], "\n")+1),
		{"shop.example.com", "vendor.io"}:       "Oven v1 .size has the default 12",
	} {
		edited := source
		edited.Text = strings.ReplaceAll(source.Text, edit[0], edit[1])
		v, _ := judgeBesideServer(t, cluster, judge.Judge{Generated: generated}, []crdset.CRD{edited}, false)
		h.Contains(t, v.Errors.Error(), want)
	}
}

// testSizes has kubectl and the server confirm each limit, from both sides.
func testSizes(t *testing.T, cluster *h.Cluster) {
	for i, c := range []struct {
		size int
		code string
	}{{255 << 10, ""}, {256 << 10, "crd-too-large"}, {1530 << 10, "crd-too-large"}, {1536 << 10, "crd-too-large-to-store"}} {
		text := fmt.Sprintf("{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: k%[1]ds.size.io}, spec: {group: size.io, scope: Cluster, names: {kind: K%[1]d, plural: k%[1]ds},"+
			" versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: %s}}}]}}", i, strings.Repeat("a", c.size))
		v, err := judge.Judge{}.CRDs([]crdset.CRD{{Text: text}})
		h.Check(t, err)
		file := path.Join(t.TempDir(), "crd.yaml")
		h.Write(t, file, "---\n"+text)
		_, applied := cluster.Kubectl("apply", "--dry-run=server", "-f", file)
		_, stored := cluster.Kubectl("apply", "--server-side", "-f", file)
		code := ""
		for _, w := range v.Warnings {
			code += w.Code
		}
		if code != c.code || (applied == nil) != (code == "") || (stored != nil) != (code == "crd-too-large-to-store") {
			t.Errorf("%d bytes give %q, and kubectl says %.300v and %.300v", c.size, code, applied, stored)
		}
	}
}

// These are installed in many clusters, so any error is false.
func testRealCRDs(t *testing.T) {
	for module, folders := range map[string][]string{
		"sigs.k8s.io/cluster-api@v1.7.1": {"config/crd/bases", "bootstrap/kubeadm/config/crd/bases", "controlplane/kubeadm/config/crd/bases"},
		"sigs.k8s.io/gateway-api@v1.6.3": {"config/crd/experimental"},
	} {
		var source crdset.Source
		for _, folder := range folders {
			source.Inputs = append(source.Inputs, yamlfiles.Input{Name: folder, Path: path.Join(h.ModuleDir(t, module), folder)})
		}
		crds, _, err := crdset.Read([]crdset.Source{source})
		h.Check(t, err)
		for _, server := range []string{"", h.ServerProgram(t)} {
			v, err := judge.Judge{Server: server}.CRDs(crds)
			if err != nil || v.Errors != nil || len(crds) < 10 || slices.Contains(v.Refused, true) {
				t.Errorf("%s has %d CRDs: %v\n%v", module, len(crds), err, v.Errors)
			}
		}
	}
}
