package benchmark

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const codeGenerator = "v0.37.2"

// codegen returns a side that runs one function of kube_codegen.sh. Its `go install` of the tools, which
// are built already, is left out.
func codegen(b *testing.B, dir string, tools []string, call string) func() cost {
	var bin string
	for _, name := range tools {
		bin = filepath.Dir(h.Tool(b, name, codeGenerator))
	}
	script := filepath.Join(h.ModuleDir(b, "k8s.io/code-generator@"+codeGenerator), "kube_codegen.sh")
	const prelude = `source "$0"; go() { [[ $1 == install ]] || command go "$@"; }; `
	return func() cost { return measure(b, dir, "env", "GOBIN="+bin, "bash", "-c", prelude+call, script) }
}

// besideTool reports a cold build, and one after a field has been added to a struct.
func besideTool(b *testing.B, upstream func() cost, x *build, targets []target, importPath, file, structHead string) {
	original, edits := h.Read(b, file), 0
	costs := inTurns(7, upstream, func() cost { return x.after("", targets) }, func() cost {
		edits++
		h.Write(b, file, strings.Replace(original, structHead, fmt.Sprintf("%s\n\t// +k8s:conversion-gen=false\n\tAdded%d []string `json:\"added,omitempty\"`\n", structHead, edits), 1))
		defer h.Write(b, file, original)
		return x.after(importPath, targets)
	})
	report(b, "upstream/cold", costs[:2])
	report(b, "upstream/edit", []cost{costs[0], costs[2]})
	x.after("", targets)
}

// BenchmarkHelpers is beside gen_helpers, on sample-apiserver's API packages.
func BenchmarkHelpers(b *testing.B) {
	const internal, machinery = "k8s.io/sample-apiserver/pkg/apis/wardle", "k8s.io/apimachinery/pkg/apis/meta/v1"
	dir := h.Project(b, "k8s.io/sample-apiserver@"+codeGenerator, "pkg/apis", "hack")
	x := newBuild(b, dir, internal+"/v1alpha1", internal+"/v1beta1")
	var targets []target
	for version, generators := range map[string][]string{"": {"deepcopy"}, "v1alpha1": {"conversion", "deepcopy", "defaults"}, "v1beta1": {"conversion", "deepcopy", "defaults"}} {
		importPath := path.Join(internal, version)
		t := target{
			step: "library", packages: []string{importPath, internal, machinery}, inputs: []string{"header=header.txt\t" + dir + "/hack/boilerplate.go.txt"},
			settings: map[string]any{"importPath": importPath, "packages": []string{importPath}},
		}
		if version != "" {
			t.settings["peers"] = []string{internal}
		}
		var runs []job.Run
		for _, name := range generators {
			r := builtIn(name)
			runs, t.tools, t.outputs = append(runs, r), append(t.tools, h.Tool(b, r.Tool, codeGenerator)), append(t.outputs, "out="+version+r.File)
		}
		t.settings["runs"] = runs
		targets = append(targets, t)
	}
	upstream := codegen(b, dir, []string{"conversion-gen", "deepcopy-gen", "defaulter-gen", "validation-gen"}, "kube::codegen::gen_helpers --boilerplate hack/boilerplate.go.txt pkg/apis")
	besideTool(b, upstream, x, targets, internal+"/v1beta1", dir+"/pkg/apis/wardle/v1beta1/types.go", "type FlunderList struct {")
	for _, t := range targets {
		for _, out := range t.outputs {
			version, name, _ := strings.Cut(out[len("out="):], "zz_")
			h.Same(b, out, h.Read(b, x.out, out[len("out="):]), h.Read(b, dir, "pkg/apis/wardle", version, "zz_"+name))
		}
	}
}

// writeChain writes groups whose types each hold those of the one before, and returns the last version's target.
func writeChain(b *testing.B, dir string, groups int) target {
	h.NewModule(b, dir, "example.com/m")
	for i := range groups {
		hub := fmt.Sprint("example.com/m/g", i)
		for folder, tag := range map[string]string{"": "", "/v1": "// +k8s:conversion-gen=" + hub + "\n"} {
			imports, field := "", ""
			if i > 0 {
				imports, field = fmt.Sprintf("import before \"example.com/m/g%d%s\"\n", i-1, folder), "Before *before.Spec\n"
			}
			h.Write(b, fmt.Sprint(dir, "/g", i, folder, "/doc.go"), fmt.Sprintf("%spackage %s\n%stype Spec struct {\nName string\nSize int%d\n%s}\n", tag, path.Base(hub+folder), imports, 64-32*min(1, len(folder)), field))
		}
		// conversion-gen calls another package's conversion only if that is hand-written.
		h.Write(b, fmt.Sprint(dir, "/g", i, "/v1/conversion.go"), strings.ReplaceAll(`package v1
import (
	"example.com/m/HUB"
	"k8s.io/apimachinery/pkg/conversion"
)
func Convert_v1_Spec_To_HUB_Spec(in *Spec, out *HUB.Spec, s conversion.Scope) error { return autoConvert_v1_Spec_To_HUB_Spec(in, out, s) }
func Convert_HUB_Spec_To_v1_Spec(in *HUB.Spec, out *Spec, s conversion.Scope) error { return autoConvert_HUB_Spec_To_v1_Spec(in, out, s) }
`, "HUB", path.Base(hub)))
	}
	hub := fmt.Sprint("example.com/m/g", groups-1)
	return target{
		step: "library", packages: []string{hub + "/v1", hub, "k8s.io/apimachinery/pkg/apis/meta/v1"}, tools: []string{h.Tool(b, "conversion-gen", codeGenerator)}, outputs: []string{"out=last.go"},
		settings: map[string]any{"runs": []job.Run{builtIn("conversion")}, "importPath": hub + "/v1", "packages": []string{hub + "/v1"}, "peers": []string{hub}},
	}
}

// BenchmarkChain times the conversions of the last in a chain of API groups, with the stubs ready. It is beside
// conversion-gen on all of them, and beside a chain of a quarter of the length.
func BenchmarkChain(b *testing.B) {
	var sides []func() cost
	for _, groups := range []int{200, 50} {
		dir := b.TempDir()
		t := writeChain(b, dir, groups)
		h.AddGoFlag(b, "-mod=mod")
		x := newBuild(b, dir, t.packages...)
		x.after("", nil)
		sides = append(sides, func() cost {
			x.ran.Clear()
			x.peak = 0
			return cost{timed(func() { x.target("last", t, "") }).seconds, x.peak}
		}, func() cost {
			defer func() {
				h.Same(b, "the last file", h.Read(b, x.out, "last.go"), h.Read(b, dir, fmt.Sprint("g", groups-1), "v1/zz_generated.conversion.go"))
			}()
			return measure(b, dir, t.tools[0], "--output-file=zz_generated.conversion.go", "./...")
		})
	}
	costs := inTurns(5, sides...)
	report(b, "upstream/last", []cost{costs[1], costs[0]})
	report(b, "last/quarter", []cost{costs[0], costs[2]})
}

// BenchmarkCRDs is beside controller-gen crd, on Cluster API. The edit is outside its largest group.
func BenchmarkCRDs(b *testing.B) {
	dir, want, tool := h.Project(b, "sigs.k8s.io/cluster-api@v1.7.1"), b.TempDir(), h.Tool(b, "controller-gen", "v0.23.0")
	packages := slices.DeleteFunc(strings.Fields(h.Run(b, dir, "go", append([]string{"list"}, h.ClusterAPIs...)...)), func(importPath string) bool {
		return !regexp.MustCompile(`/v1\w+$`).MatchString(importPath)
	})
	parents := map[string]bool{}
	for _, importPath := range packages {
		parents[path.Dir(importPath)] = true
	}
	x, settings := newBuild(b, dir, packages...), map[string]any{"runs": []job.Run{builtIn("crd")}, "groups": len(parents), "importPath": "workspace.invalid", "packages": packages}
	x.keepNear(packages)
	verify := map[string]any{"version": "v0.23.0"}
	besideTool(b, func() cost {
		return measure(b, dir, tool, "crd", "paths={"+strings.Join(packages, ",")+"}", "output:dir="+want)
	}, x,
		[]target{{step: "manifests", packages: packages, tools: slices.Repeat([]string{tool}, len(parents)), settings: settings, verify: verify, outputs: []string{"out=crds.yaml", "folder=crds"}}},
		"sigs.k8s.io/cluster-api/exp/addons/api/v1beta1", dir+"/exp/addons/api/v1beta1/clusterresourceset_types.go", "type ClusterResourceSetSpec struct {")
	h.Run(b, x.out, "diff", "-r", "crds", want)
}

// BenchmarkClients is beside gen_client, on sample-controller. Both sides are given the schema.
func BenchmarkClients(b *testing.B) {
	const root, api = "k8s.io/sample-controller/pkg/generated", "k8s.io/sample-controller/pkg/apis/samplecontroller/v1alpha1"
	dir, tools := h.Project(b, "k8s.io/sample-controller@"+codeGenerator), []string{"client-gen", "applyconfiguration-gen", "lister-gen", "informer-gen"}
	h.Write(b, dir+"/schema.json", h.Run(b, dir, "go", "run", "./pkg/generated/openapi/cmd/models-schema"))
	x := newBuild(b, dir, api)
	runs := []job.Run{builtIn("client"), builtIn("client_applyconfiguration"), builtIn("lister"), builtIn("informer")}
	for i, folder := range []string{"clientset", "applyconfiguration", "listers", "informers"} {
		runs[i].Subfolder = folder
	}
	runs[0].Flags = []string{"--clientset-name=versioned", "--apply-configuration-package=" + root + "/applyconfiguration"}
	runs[1].Args = append([]string{"--openapi-schema={file:schema.json}"}, runs[1].Args...)
	runs[3].Flags = []string{"--listers-package=" + root + "/listers", "--versioned-clientset-package=" + root + "/clientset/versioned"}
	t := target{
		step: "files", packages: []string{api}, outputs: []string{"folder=clients"},
		inputs:   []string{"header=header.txt\t" + dir + "/hack/boilerplate.go.txt", "data1=schema.json\t" + dir + "/schema.json"},
		settings: map[string]any{"packages": []string{api}, "importPath": root, "runs": runs},
	}
	// Every folder is merged, and may import whatever the shipped one does.
	var folders []string
	for _, importPath := range strings.Fields(h.Run(b, dir, "go", "list", root+"/applyconfiguration/...", root+"/clientset/...", root+"/informers/...", root+"/listers/...")) {
		folders, t.outputs = append(folders, importPath[len(root)+1:]), append(t.outputs, "merged="+url.PathEscape(importPath)+".go")
	}
	t.verify = map[string]any{"libraries": map[string]any{"importPath": root, "folders": folders, "importable": strings.Fields(h.Run(b, dir, "go", "list", "-deps", root+"/..."))}}
	t.outputs = append(t.outputs, "generated="+api+"="+dir+"/pkg/apis/samplecontroller/v1alpha1/zz_generated.register.go")
	for _, name := range tools {
		t.tools = append(t.tools, h.Tool(b, name, codeGenerator))
	}
	besideTool(b, codegen(b, dir, tools, "kube::codegen::gen_client --with-watch --with-applyconfig --applyconfig-openapi-schema schema.json "+
		"--output-dir pkg/generated --output-pkg "+root+" --boilerplate hack/boilerplate.go.txt pkg/apis"),
		x, []target{t}, api, dir+"/pkg/apis/samplecontroller/v1alpha1/types.go", "type FooSpec struct {")
	h.Run(b, x.out, "diff", "-r", "--exclude=openapi", "clients", dir+"/pkg/generated")
}
