package kube

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/judge"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/samples"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	yamlfiles "github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

const packageOfKinds = `// +groupName=shop.example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

`

func kindText(name, above, fields string) string {
	return fmt.Sprintf("\n%stype %s struct {\n\tmetav1.TypeMeta `json:\",inline\"`\n\tmetav1.ObjectMeta `json:\"metadata\"`\n%s}\n", above, name, fields)
}

const (
	validation  = "+kubebuilder:validation:"
	celRule     = validation + "XValidation:rule="
	withDefault = "+kubebuilder:default="
)

// markersByType holds the markers that controller-gen takes for a field of each type. Of those in one list, a field gets at most one.
var markersByType = map[string][][]string{
	"int32":  {{validation + "Minimum=1", validation + "Maximum=5", validation + "MultipleOf=2", validation + "Enum=1;2"}, {withDefault + "0", withDefault + "2", withDefault + "7", withDefault + `"2"`}, {celRule + `"self != 2"`, celRule + `"self == 'a'"`, celRule + `"self >= oldSelf"`}},
	"string": {{validation + "MinLength=2", validation + "MaxLength=3", validation + "Enum=a;bb", validation + "Pattern=^a", validation + "Pattern=`(?=a)`", validation + "Format=date", validation + "Format=ours"}, {withDefault + "a", withDefault + "bbbb", withDefault + `""`, withDefault + "3"}, {"+nullable"}, {celRule + `"self.startsWith('a')"`}},
	"*bool":  {{withDefault + "true", withDefault + `"maybe"`}, {"+nullable"}},
	"[]string": {{"+listType=set", "+listType=atomic", validation + "UniqueItems=true"}, {validation + "MaxItems=2", validation + "MinItems=1"}, {validation + "items:MaxLength=3"}, {withDefault + "{a,a}", withDefault + "{a,b,c}"},
		{celRule + `"self.all(a, self.exists_one(b, a == b))"`}},
	"[]Item":               {{"+listType=map\n\t// +listMapKey=id", "+listType=map\n\t// +listMapKey=note", "+listType=map\n\t// +listMapKey=count", "+listType=map\n\t// +listMapKey=ID", "+listType=set"}, {withDefault + "{{id: a}}", withDefault + "{{note: a}}"}},
	"Item":                 {{withDefault + "{}", withDefault + "{id: a}", withDefault + "{id: a, other: b}", withDefault + "{id: a, count: 9}"}, {"+kubebuilder:pruning:PreserveUnknownFields"}, {"+structType=atomic"}, {celRule + `"self.note != 'a'"`}},
	"map[string]Item":      {{validation + "MaxProperties=1"}, {withDefault + "{a: {id: a}}", withDefault + "{a: {}}"}, {"+mapType=atomic"}},
	"Level":                {{withDefault + "low", withDefault + "none"}, {validation + "Enum=low;other", validation + "MaxLength=3"}},
	"Node":                 {{validation + "Schemaless\n\t// +kubebuilder:pruning:PreserveUnknownFields", validation + "Schemaless"}},
	"metav1.Time":          {{"+nullable"}, {withDefault + `"2020-01-01T00:00:00Z"`, withDefault + "soon"}},
	"metav1.ObjectMeta":    {{"+kubebuilder:pruning:PreserveUnknownFields"}},
	"intstr.IntOrString":   {{withDefault + "1", withDefault + "a", withDefault + "true"}, {validation + "XIntOrString"}},
	"runtime.RawExtension": {{validation + "EmbeddedResource"}, {"+kubebuilder:pruning:PreserveUnknownFields"}},
}

const sharedTypes = `
type Item struct {
	ID   string ` + "`json:\"id\"`\n\tNote string `json:\"note,omitempty\"`" + `
	// +kubebuilder:default=1
	// +kubebuilder:validation:Maximum=5
	Count *int32 ` + "`json:\"count,omitempty\"`" + `
}

// +kubebuilder:validation:Enum=low;high
type Level string

type Node struct {
	Next *Node ` + "`json:\"next,omitempty\"`\n}\n"

type chooser struct{ *rand.Rand }

func pick[T any](c chooser, choices ...T) T { return choices[c.IntN(len(choices))] }

func (c chooser) kind(name string) string {
	fields := ""
	for i := range 1 + c.IntN(3) {
		typ := pick(c, slices.Sorted(maps.Keys(markersByType))...)
		for _, choices := range markersByType[typ] {
			if c.IntN(2) == 0 {
				fields += "\t// " + pick(c, choices...) + "\n"
			}
		}
		fields += fmt.Sprintf("\tF%d %s `json:\"%s%s\"`\n", i, typ, []string{"spec", "more", "status"}[i], pick(c, "", ",omitempty", ",omitempty"))
	}
	return kindText(name, pick(c, "", "", "// +kubebuilder:subresource:status\n", "// +kubebuilder:resource:scope=Cluster\n", "// +kubebuilder:selectablefield:JSONPath=.spec\n",
		"// +kubebuilder:subresource:scale:specpath=.spec.count,statuspath=.status.count\n"), fields)
}

// value mostly fits a schema.
func (c chooser) value(schema document.Object) any {
	if c.IntN(15) == 0 {
		return pick[any](c, nil, 1.5, "a", true, []any{}, document.Object{"other": 1})
	}
	switch schema["type"] {
	case "object":
		object := document.Object{}
		for _, name := range slices.Sorted(maps.Keys(document.Get[document.Object](schema, "properties"))) {
			if c.IntN(5) > 0 {
				object[name] = c.value(document.Get[document.Object](schema, "properties", name))
			}
		}
		for i := c.IntN(3); i > 0 && schema["additionalProperties"] != nil; i-- {
			object[fmt.Sprint("k", i)] = c.value(document.Get[document.Object](schema, "additionalProperties"))
		}
		if schema["x-kubernetes-embedded-resource"] == true && c.IntN(3) > 0 {
			return document.Object{"apiVersion": "v1", "kind": "Pod", "metadata": document.Object{pick(c, "name", "name", "other"): "a"}}
		}
		return object
	case "array":
		list := []any{}
		for range c.IntN(4) {
			list = append(list, c.value(document.Get[document.Object](schema, "items")))
		}
		return list
	case "string":
		return pick(c, "a", "a", "bb", "low", "aaaa", "2020-01-01", "2020-01-01T00:00:00Z")
	case "boolean":
		return c.IntN(2) == 0
	}
	return pick(c, 0, 1, 2, 4, 6, -2)
}

func testRandomTypes(t *testing.T, cluster *h.Cluster) {
	seeds := h.Seeds(150, 150)
	text := strings.Replace(packageOfKinds, "\n)", "\n\t\"k8s.io/apimachinery/pkg/runtime\"\n\t\"k8s.io/apimachinery/pkg/util/intstr\"\n)", 1) + sharedTypes
	for seed := range seeds {
		text += chooser{rand.New(rand.NewPCG(uint64(seed), 0))}.kind(fmt.Sprint("Seed", seed))
	}
	dir := t.TempDir()
	h.NewModule(t, dir, "example.com/m")
	h.Write(t, dir+"/v1/doc.go", text)
	generated, _ := load(t, dir, "./v1").generated(t, manifest{Packages: []string{"example.com/m/v1"}})

	alone, _ := judgeBesideServer(t, cluster, judge.Judge{Generated: generated}, generated[0].CRDs, true)
	served, taken := judgeBesideServer(t, cluster, judge.Judge{Generated: generated, Server: h.ServerProgram(t)}, generated[0].CRDs, false)
	for _, f := range slices.Concat(alone.Errors, served.Errors) {
		if f.At.File != "v1/doc.go" || f.At.Line < 10 {
			t.Errorf("this names no field or marker: %v", f)
		}
	}
	found := len(slices.DeleteFunc(alone.Refused, func(is bool) bool { return !is }))
	if t.Logf("of %d CRDs, the server refuses %d, and we find %d without its code", seeds, seeds-len(taken), found); found < seeds/5 || len(taken) < seeds/5 {
		t.Error("that is too few of one sort")
	}
	testRandomObjects(t, cluster, taken[:len(taken)/2])
}

// testRandomObjects marks each sample with the real server's verdict, so the test of them must pass.
func testRandomObjects(t *testing.T, cluster *h.Cluster, crds []crdset.CRD) {
	dir, refused := t.TempDir(), 0
	for _, crd := range crds {
		h.Same(t, crd.Name, cluster.Create(t, h.CRDs, crd.Text, false), "")
		h.Write(t, dir+"/crds/"+crd.File, crd.Text)
	}
	// The server holds up requests for two seconds after a CRD is established.
	const each = 12
	for i, crd := range crds {
		doc, err := crd.Parse()
		h.Check(t, err)
		c, spec, stream := chooser{rand.New(rand.NewPCG(uint64(i), 1))}, doc.Root["spec"], ""
		path := "/apis/shop.example.com/v1/" + map[bool]string{true: "namespaces/default/"}[document.Get[string](spec, "scope") == "Namespaced"] + document.Get[string](spec, "names", "plural")
		for range each {
			object := document.Object{}
			maps.Copy(object, document.Get[document.Object](c.value(document.Get[document.Object](document.Get[[]any](spec, "versions")[0], "schema", "openAPIV3Schema"))))
			object["apiVersion"], object["kind"] = "shop.example.com/v1", document.Get[string](spec, "names", "kind")
			if object["metadata"] = (document.Object{"name": "a"}); c.IntN(6) == 0 {
				object["metadata"] = pick(c, document.Object{"generateName": "a-"}, document.Object{"name": "A"}, document.Object{}, document.Object{"name": "a", "label": "b"},
					document.Object{"name": "a", "labels": document.Object{"a": 1}}, document.Object{"name": "a", "namespace": "default", "creationTimestamp": nil}, document.Object{"name": "a", "resourceVersion": "1"})
			}
			data, err := json.Marshal(object)
			h.Check(t, err)
			if stream += "---\n"; cluster.Create(t, path, string(data), true) != "" {
				stream, refused = stream+"# +openapi:refused\n", refused+1
			}
			stream += string(data) + "\n"
		}
		h.Write(t, dir+"/samples/"+crd.File, stream)
	}
	installed, _, err := crdset.Read([]crdset.Source{{Inputs: []yamlfiles.Input{{Name: "crds", Path: dir + "/crds"}}}})
	h.Check(t, err)
	objects, err := yamlfiles.Read(yamlfiles.Input{Name: "samples", Path: dir + "/samples"})
	h.Check(t, err)
	summary, err := samples.Judge(h.ServerProgram(t), installed, objects)
	h.Check(t, err)
	h.Same(t, "the summary", summary, fmt.Sprint(each*len(crds), " judged, 0 of other kinds passed over"))
	if t.Logf("of %d objects, the server refuses %d", len(objects), refused); refused < len(objects)/5 || refused > len(objects)*4/5 {
		t.Error("that is too few of one sort")
	}
}
