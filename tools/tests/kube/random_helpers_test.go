package kube

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// shared holds the types that random APIs use: some of the module's own, and some of another's, where one
// package leads to the next.
const shared = `
-- m/common/types.go --
package common

type Seconds int64

type Millis int64

type Port struct{ Number int }

type Address struct {
	// +default=ref(example.com/m/consts.Host)
	Host string
	Port *Port
}

type Ports []Port

type Range struct{ Low, High int }

type Reversed struct{ High, Low int }
-- m/consts/consts.go --
package consts

const Host = "localhost"
-- ext/go.mod --
module ext.example/lib
-- ext/deep/deep.go --
package deep

type Hours int32

type Minutes int32

type Knob struct{ Turn int }

type Dial struct{ Knob Knob }
-- ext/go-wrap/wrap.go --
package wrap

import "ext.example/lib/deep"

type Box struct{ Dials []deep.Dial }

type InHours struct{ Time deep.Hours }

type InMinutes struct{ Time deep.Minutes }
`

var sharedPackages = map[string]string{"common": "example.com/m/common", "deep": "ext.example/lib/deep", "wrap": "ext.example/lib/go-wrap"}

// fieldTypes pairs a version's type with its hub's. The last three are pairs that conversion-gen gets wrong, or can't do.
var fieldTypes = [][2]string{
	{"common.Seconds", "common.Millis"}, {"deep.Hours", "deep.Minutes"}, {"int32", "int64"}, {"common.Port", "common.Port"}, {"*common.Address", "*common.Address"},
	{"common.Ports", "common.Ports"}, {"wrap.Box", "wrap.Box"}, {"*deep.Knob", "*deep.Knob"}, {"map[string]common.Port", "map[string]common.Port"}, {"string", "string"},
	{"*wrap.InHours", "*wrap.InMinutes"}, {"[]common.Seconds", "[]common.Millis"}, {"*common.Range", "*common.Reversed"},
}

// functionTypes holds the parameters of the functions that a tree may have, each at most once.
var functionTypes = [][]string{
	{"common.Seconds", "common.Millis"}, {"common.Millis", "common.Seconds"}, {"deep.Hours", "deep.Minutes"}, {"int32", "int64"},
	{"common.Port"}, {"common.Address"}, {"deep.Knob"}, {"deep.Dial"}, {"wrap.Box"},
}

var qualifier = regexp.MustCompile(`\b(common|deep|wrap|g\dv\d|g\dhub)\.`)

// goFile returns a file with the imports that its declarations need.
func goFile(folder, head, body string) string {
	var imports []string
	for _, m := range qualifier.FindAllStringSubmatch(body, -1) {
		if importPath := sharedPackages[m[1]]; importPath != "" {
			imports = append(imports, fmt.Sprintf("import %q\n", importPath))
		} else {
			imports = append(imports, fmt.Sprintf("import %s %q\n", m[1], path.Join("example.com/m/apis", m[1][:2], strings.TrimPrefix(m[1][2:], "hub"))))
		}
	}
	if strings.Contains(body, "conversion.Scope") {
		imports = append(imports, "import \"k8s.io/apimachinery/pkg/conversion\"\n")
	}
	slices.Sort(imports)
	return head + "package " + path.Base(folder) + "\n\n" + strings.Join(slices.Compact(imports), "") + "\n" + body
}

// function returns a hand-written one, with its types spelt in one of the ways that Go allows.
func function(random *rand.Rand, folder string, parameters []string) string {
	var names, spelt []string
	aliases := ""
	for _, typ := range parameters {
		names = append(names, strings.ReplaceAll(strings.Replace(typ, "wrap.", "go_wrap.", 1), ".", "_"))
		if spelt = append(spelt, "*"+typ); random.IntN(4) == 0 {
			alias := fmt.Sprint("alias", random.Uint32())
			spelt[len(spelt)-1], aliases = "*"+alias, aliases+"type "+alias+" = "+typ+"\n\n"
		}
	}
	head := "func SetDefaults_" + path.Ext(parameters[0])[min(1, len(path.Ext(parameters[0]))):] + "(_ " + spelt[0] + ") {}\n"
	if len(parameters) == 2 {
		head = fmt.Sprintf("func Convert_%s_To_%s(in %s, out %s, s conversion.Scope) error { return nil }\n", names[0], names[1], spelt[0], spelt[1])
	}
	tags := []string{"// +k8s:defaulter-gen=covers\n", "// +k8s:conversion-fn=drop\n"}
	if random.IntN(6) == 0 {
		head = tags[len(parameters)-1] + head
	}
	text := goFile(folder, "", aliases+head)
	switch random.IntN(3) {
	case 0:
		return strings.NewReplacer(`import "example.com/m/common"`, `import . "example.com/m/common"`, "common.", "").Replace(text)
	case 1:
		return strings.NewReplacer(`import "ext.example/lib/deep"`, `import d "ext.example/lib/deep"`, "deep.", "d.").Replace(text)
	}
	return text
}

// writeRandomAPIs returns the module's folder.
func writeRandomAPIs(t *testing.T, random *rand.Rand) string {
	root := t.TempDir()
	h.Extract(t, shared, root)
	dir := filepath.Join(root, "m")
	h.NewModule(t, dir, "example.com/m")
	h.Write(t, dir+"/go.mod", h.Read(t, dir, "go.mod")+"\nrequire ext.example/lib v0.0.0\n\nreplace ext.example/lib => ../ext\n")
	var folders []string
	for group := range 3 {
		hub, fields := fmt.Sprint("apis/g", group), [2]string{}
		for i := range 1 + random.IntN(3) {
			pair := fieldTypes[min(random.IntN(len(fieldTypes)), random.IntN(len(fieldTypes)+4))]
			if group > 0 && random.IntN(5) == 0 {
				pair = [2]string{fmt.Sprintf("*g%dv1.Part", group-1), fmt.Sprintf("*g%dhub.Part", group-1)}
			}
			fields = [2]string{fmt.Sprintf("%s\tF%d %s\n", fields[0], i, pair[0]), fmt.Sprintf("%s\tF%d %s\n", fields[1], i, pair[1])}
		}
		const types = "type Cake struct {\n\tTypeMeta string\n\tPart     Part\n}\n\ntype Part struct {\n%s}\n"
		h.Write(t, filepath.Join(dir, hub, "types.go"), goFile(hub, "", fmt.Sprintf(types, fields[1])))
		folders = append(folders, hub)
		for version := range 1 + random.IntN(2) {
			folder := fmt.Sprint(hub, "/v", version+1)
			tags := "// +k8s:conversion-gen=example.com/m/" + hub + "\n// +k8s:defaulter-gen=" + []string{"TypeMeta", "TypeMeta", "TypeMeta", "false"}[random.IntN(4)] + "\n"
			h.Write(t, filepath.Join(dir, folder, "doc.go"), goFile(folder, tags, ""))
			h.Write(t, filepath.Join(dir, folder, "types.go"), goFile(folder, "", fmt.Sprintf(types, fields[0])))
			folders = append(folders, folder, folder)
		}
	}
	for i, parameters := range functionTypes {
		if folder := folders[random.IntN(len(folders))]; random.IntN(3) > 0 {
			h.Write(t, filepath.Join(dir, folder, fmt.Sprint("function", i, ".go")), function(random, folder, parameters))
		}
	}
	return dir
}

var unlent = regexp.MustCompile(`needs (\S+)\.(\w+), whose library is not among the peers\n  add "(\S+)" to peers`)

// isTrue reports whether the whole tree's file bears out a finding.
func isTrue(finding, want string) bool {
	if m := unlent.FindStringSubmatch(finding); m != nil {
		return strings.Contains(want, `"`+m[1]+`"`) && strings.Contains(want, "."+m[2]+"(")
	}
	for message, evidence := range map[string]string{
		"needs a conversion from": "compileErrorOnMissingConversion", "would end up in": "unsafe.Pointer(", "without calling": "((*in)[i])",
		"defaults-unreached": "func SetObjectDefaults_Cake", "isn't tagged for defaulter-gen": "RegisterDefaults",
	} {
		if strings.Contains(finding, message) {
			return strings.Contains(want, evidence)
		}
	}
	return strings.Contains(finding, "defaults-skipped") && !strings.Contains(want, "func SetObjectDefaults_Cake")
}

// keepPeer follows the remedy of a finding, and reports whether that can be done without a cycle.
func (tr *tree) keepPeer(t *testing.T, importPath, lender, label string) bool {
	if tr.dependencies(t, lender)[importPath] {
		return false
	}
	f, r := tr.rule(t, importPath, "go_kube_library")
	entry := rule.ExprFromValue(label)
	entry.Comment().Suffix = []bzl.Comment{{Token: "# keep"}}
	peers, _ := r.Attr("peers").(*bzl.ListExpr) // the hub is one
	r.SetAttr("peers", &bzl.ListExpr{List: append(peers.List, entry), ForceMultiLine: true})
	h.Check(t, f.Save(f.Path))
	tr.gazelle(t, "")
	return true
}

// With Gazelle's peers, a job gives the bytes of the whole tree. Any finding is true of those, and what is wrong
// in them has one.
func TestRandomHelpers(t *testing.T) {
	borrowed := 0
	for seed := range h.Seeds(3, 25) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			tr := load(t, writeRandomAPIs(t, rand.New(rand.NewPCG(uint64(seed), 1))), "./...")
			tr.gazelle(t, generateAll, ".")
			wants := map[[2]string]string{}
			for _, name := range []string{"conversion", "defaults"} {
				inputs := tr.tagged(t, generatorTags[name])
				tr.wholeTree(t, name, h.CodeGenerator(), inputs, nil)
				for _, input := range inputs {
					file := filepath.Join(tr.listing.Packages[input].Dir, builtIn(name).File)
					if text, err := os.ReadFile(file); err == nil {
						wants[[2]string{name, input}] = string(text)
						h.Check(t, os.Remove(file))
					}
				}
			}
			for _, input := range tr.listing.Matches {
				if _, r := tr.rule(t, input, "go_kube_library"); r != nil {
					for _, name := range r.AttrStrings("generators") {
						borrowed += tr.checkRandom(t, name, input, wants[[2]string{name, input}])
						delete(wants, [2]string{name, input})
					}
				}
			}
			for missed := range wants {
				t.Errorf("Gazelle doesn't ask for %v", missed)
			}
		})
	}
	if borrowed < 5 {
		t.Errorf("only %d calls were of another package's function", borrowed)
	}
}

var foreignCall = regexp.MustCompile(`\w\.(Convert|SetDefaults)_`)

// checkRandom returns how many calls of another package's functions the file has.
func (tr *tree) checkRandom(t *testing.T, name, input, want string) int {
	got, findings := tr.generate(t, name, h.CodeGenerator(), input)
	if want != "" || strings.Contains(got, "\nfunc ") {
		h.Same(t, input+" "+name, got, want)
	}
	for _, f := range findings {
		if !isTrue(f, want) {
			t.Errorf("%s: %s\nbut the whole tree gives\n%s", input, f, want)
		}
		if m := unlent.FindStringSubmatch(f); m != nil && !slices.Contains(tr.listed(t, input, "go_kube_library", "peers"), m[1]) && tr.keepPeer(t, input, m[1], m[3]) {
			return tr.checkRandom(t, name, input, want)
		}
	}
	said, visible := strings.Join(findings, "\n"), tr.dependencies(t, input)
	for _, imported := range regexp.MustCompile(`"(example\.com/m/\S+)"`).FindAllStringSubmatch(want, -1) {
		if !visible[imported[1]] && !strings.Contains(said, "needs "+imported[1]+".") {
			t.Errorf("%s imports %s, which it doesn't depend on", input, imported[1])
		}
	}
	if strings.Contains(want, "compileErrorOnMissingConversion") && !strings.Contains(said, "needs a conversion") {
		t.Errorf("%s lacks a conversion, and has no error", input)
	}
	if name == "conversion" && strings.Contains(h.Read(t, tr.listing.Packages[input].Dir, "types.go"), "common.Range") && !strings.Contains(said, "would end up in") {
		t.Errorf("%s swaps values, and has no error", input)
	}
	return len(foreignCall.FindAllString(want, -1))
}
