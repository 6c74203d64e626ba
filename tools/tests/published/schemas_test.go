package published

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/jsonschema"
	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

// A trial is some objects of one kind, with the server's refusal of each or "".
type trial struct {
	Schema   json.RawMessage `json:"schema"`
	Objects  []object        `json:"objects"`
	refusals []string
	// mayAccept is true if the schema can't know of some refusals, as when its document says less than the CRD.
	mayAccept bool
}

func schemasOf(t *testing.T, paths ...string) map[string][]byte {
	t.Helper()
	a, err := api.Read(paths...)
	h.Check(t, err)
	files, err := jsonschema.Files(a, nil, "//:schemas")
	h.Check(t, err)
	return files
}

func schemasOfText(t *testing.T, text string) map[string][]byte {
	path := filepath.Join(t.TempDir(), "document.json")
	h.Write(t, path, text)
	return schemasOf(t, path)
}

func (in *installation) try(t *testing.T, path string, objects []object) (refusals []string) {
	for _, o := range objects {
		refusals = append(refusals, in.Create(t, path, api.JSON(o), true))
	}
	return refusals
}

// judge asks Ajv, and the library that kubeconform uses. Both must agree with the server.
func judge(t *testing.T, trials []trial) {
	dir := h.NodeProject(t)
	data, err := json.Marshal(trials)
	h.Check(t, err)
	h.Write(t, dir+"/trials.json", string(data))
	h.Write(t, dir+"/validate.js", h.Read(t, "testdata/validate.js"))
	var ofAjv [][]string
	h.Check(t, json.Unmarshal([]byte(h.Run(t, dir, "node", "validate.js", "trials.json")), &ofAjv))
	for i, tr := range trials {
		parsed, err := validator.UnmarshalJSON(bytes.NewReader(tr.Schema))
		h.Check(t, err)
		compiler := validator.NewCompiler()
		h.Check(t, compiler.AddResource("schema.json", parsed))
		schema, err := compiler.Compile("schema.json")
		h.Check(t, err)
		for j, o := range tr.Objects {
			ofGo, isValid := schema.Validate(decode(t, api.JSON(o))), tr.refusals[j] == ""
			if ours := ofGo == nil; ours != (ofAjv[i][j] == "") || ours != isValid && (isValid || !tr.mayAccept) {
				t.Errorf("trial %d: %s\nthe server: %.400s\nAjv: %s\nGo: %v", i, api.JSON(o), tr.refusals[j], ofAjv[i][j], ofGo)
			}
		}
	}
}

// objectsFrom returns an object for each text, which is YAML for the fields other than apiVersion and kind.
func objectsFrom(t *testing.T, apiVersion, kind string, texts ...string) (objects []object) {
	for _, text := range texts {
		var own object
		h.Check(t, utilyaml.Unmarshal([]byte("{"+text+"}"), &own))
		o := object{"apiVersion": apiVersion, "kind": kind, "metadata": object{"name": "a"}}
		maps.Copy(o, own)
		objects = append(objects, o)
	}
	return objects
}

func (in *installation) testJSONSchemas(t *testing.T) {
	files := []string{cakes, in.random}
	fromCRDs, fromV3 := schemasOf(t, files...), schemasOfText(t, in.document(t, document.Options{OpenAPI: "3.0", Paths: true, Rename: [][2]string{{"io.", "our."}}}, files...))
	fromV2 := schemasOfText(t, in.document(t, document.Options{OpenAPI: "2.0", Paths: true}, files...))
	if fromCRDs["3d.k8s.io/oven_v1beta1.json"] == nil || fromCRDs["my-shop.io/cake_v0.json"] != nil {
		t.Error("the files aren't those of the served versions")
	}
	var trials []trial
	var count, refused int
	add := func(file, path string, objects []object, mayAccept bool) {
		refusals := in.try(t, path, objects)
		trials = append(trials, trial{fromCRDs[file], objects, refusals, mayAccept}, trial{fromV2[file], objects, refusals, true},
			trial{fromV3[file], objects, refusals, mayAccept || strings.Contains(file, "cake")}) // a document lacks the limit on a cake's name
		for _, refusal := range refusals {
			count, refused = count+1, refused+min(1, len(refusal))
		}
	}
	cake := []string{"spec: {}", "spce: {}", "status: {}", "status: {layres: 1}", "metadata: {name: longer-than-ten}", "kind: Pie"}
	for _, fields := range []string{
		"", "flavour: plain", "layers: 0", "layers: null", "layers: '2'", "port: http", "port: 1.5", "level: 2", "level: '2'", "both: 5%", "maybe: null", "json: [1, {a: null}]",
		"code: aB", "code: a1", "extra: {a: 1}", "raw: {a: 1}", "raw: {apiVersion: v1, kind: Pod, a: 1}", "held: {apiVersion: v1, kind: Pod, spec: {a: 1}}",
		"address: {value: 10.0.0.1}", "address: {value: a.example}", "address: {type: Host, value: a.example}", "address: {type: null, value: '::1'}",
	} {
		cake = append(cake, "spec: {flavor: plain, "+fields+"}")
	}
	add("my-shop.io/cake_v1.json", "/apis/my-shop.io/v1/namespaces/default/cakes", objectsFrom(t, "my-shop.io/v1", "Cake", cake...), false)
	add("3d.k8s.io/oven_v1beta1.json", "/apis/3d.k8s.io/v1beta1/ovens", objectsFrom(t, "3d.k8s.io/v1beta1", "Oven", "any: 1", "metadata: {names: a}"), false)

	a, err := api.Read(in.random)
	h.Check(t, err)
	for i, kind := range a.Types {
		c, objects, spec := newChooser(i), make([]object, 20), document.Get[object](kind.Resource.Entry, "schema", "openAPIV3Schema", "properties", "spec")
		for j := range objects {
			objects[j] = object{"apiVersion": "random.io/v1", "kind": kind.Name, "metadata": c.metadata(), "spec": c.value(spec)}
		}
		namespace := map[string]string{"Namespaced": "namespaces/default/"}[kind.Resource.Scope]
		add(fmt.Sprintf("random.io/%s_v1.json", strings.ToLower(kind.Name)), "/apis/random.io/v1/"+namespace+kind.Resource.Plural, objects, hasInvalidDefault(spec))
	}
	judge(t, trials)
	if t.Logf("of %d objects, the server refuses %d", count, refused); refused < count/5 || refused > count*4/5 {
		t.Error("that is too few of one sort")
	}
}

// hasInvalidDefault finds what a server lets pass within a map, and then refuses in an object that never had it.
func hasInvalidDefault(schema object) (has bool) {
	document.Walk(schema, "", func(s object, _ string) {
		if s["default"] != nil {
			accepts, _ := document.Accepts(s, document.Defaulted(s, s["default"]))
			has = has || !accepts
		}
	})
	return has
}

// testBuiltInKinds takes documents that are made from Go types, which the server decodes otherwise.
func (in *installation) testBuiltInKinds(t *testing.T) {
	var trials []trial
	for _, url := range []string{"/openapi/v2", "/openapi/v3/apis/apps/v1"} {
		var texts []string
		for _, container := range []string{
			"name: a", "names: a", "name: a, env: null", "name: a, resources: {limits: {cpu: 1, memory: 1Gi}}", "name: a, resources: {limits: {cpu: true}}",
			"name: a, livenessProbe: {tcpSocket: {port: 80}}", "name: a, ports: [{name: http}]", "name: a, ports: [{containerPort: '80'}]",
		} {
			texts = append(texts, "status: {conditions: [{}]}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {creationTimestamp: null, labels: {a: b}}, spec: {containers: [{image: a, "+container+"}]}}}")
		}
		objects := objectsFrom(t, "apps/v1", "Deployment", texts...)
		schema := schemasOfText(t, in.Eventually(t, "get", "--raw", url))["apps/deployment_v1.json"]
		trials = append(trials, trial{Schema: schema, Objects: objects, refusals: in.try(t, "/apis/apps/v1/namespaces/default/deployments", objects)})
	}
	if got := strings.Count(strings.Join(trials[0].refusals, ""), `"status":"Failure"`); got != 4 {
		t.Errorf("the server refuses %d objects", got)
	}
	judge(t, trials)
}
