package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	catalogv1 "example.com/shop/api/catalog/v1"
	ordersv1 "example.com/shop/api/orders/v1"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-openapi/loads"
	"github.com/go-openapi/spec"
	"github.com/go-openapi/strfmt"
	"github.com/go-openapi/validate"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	h "github.com/rules-go-openapi/rules_go_openapi/tools/tests/internal/harness"
)

func loadSwagger(t *testing.T, path string) *spec.Swagger {
	t.Helper()
	document, err := loads.Spec(path)
	h.Check(t, err)
	h.Check(t, validate.Spec(document, strfmt.Default))
	return document.Spec()
}

// orders returns a real order as encoding/json writes it, and wrong ones.
func orders(t *testing.T, discount intstr.IntOrString) (right any, wrong []any) {
	t.Helper()
	data, err := json.Marshal(ordersv1.Order{
		ObjectMeta: metav1.ObjectMeta{Name: "first", CreationTimestamp: metav1.Now()},
		Spec: ordersv1.OrderSpec{
			Discount: &discount,
			Lines:    []ordersv1.Line{{Product: "tea", Count: 2, Price: catalogv1.Price{Cents: 350, Currency: catalogv1.Euro}}},
			Packer:   &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "pack", Image: "packer:1"}}}},
		},
	})
	h.Check(t, err)
	h.Check(t, json.Unmarshal(data, &right))
	for old, replacement := range map[string]string{`"EUR"`: `"GBP"`, ":350,": ":-350,", `"packer:1"`: "1", `"price"`: `"cost"`} {
		var object any
		h.Check(t, json.Unmarshal([]byte(strings.Replace(string(data), old, replacement, 1)), &object))
		wrong = append(wrong, object)
	}
	return right, wrong
}

func testDocuments(t *testing.T, w *h.Workspace) {
	accepts := func(discount intstr.IntOrString, validate func(any) error) {
		t.Helper()
		right, wrong := orders(t, discount)
		h.Check(t, validate(right))
		for _, object := range wrong {
			if validate(object) == nil {
				t.Errorf("a wrong order is valid: %v", object)
			}
		}
	}
	loadSwagger(t, w.Path("bazel-bin/spec/plugins.json"))
	rest := loadSwagger(t, w.Path("bazel-bin/spec/swagger.yml"))
	for _, name := range []string{"PodSpec", "meta.v1.Condition", "orders.v1.Condition", "Failure"} {
		if _, ok := rest.Definitions[name]; !ok {
			t.Errorf("swagger.yml lacks %s", name)
		}
	}
	accepts(intstr.FromString("10%"), func(object any) error {
		return validate.NewSchemaValidator(spec.RefSchema("#/definitions/v1.Order"), rest, "", strfmt.Default).Validate(object).AsError()
	})

	v3Path := w.Path("bazel-bin/spec/openapi.yaml")
	v3, err := openapi3.NewLoader().LoadFromFile(v3Path)
	h.Check(t, err)
	h.Check(t, v3.Validate(t.Context()))
	for _, discount := range []intstr.IntOrString{intstr.FromString("10%"), intstr.FromInt32(50)} {
		accepts(discount, func(object any) error {
			return v3.Components.Schemas["com.example.shop.orders.v1.Order"].Value.VisitJSON(object)
		})
	}

	client := filepath.Join(t.TempDir(), "client.go")
	h.Run(t, ".", "go", "tool", "oapi-codegen", "-generate", "types,client", "-package", "client", "-o", client, v3Path)
	h.Contains(t, h.Read(t, client), "func (c *Client) ReadOrder(")
	h.Run(t, ".", "go", "build", client)
}

func testDocumentErrors(t *testing.T, w *h.Workspace) {
	defer w.Edit(t, "spec/BUILD.bazel", `dangling = "allow",`, "")()
	defer w.Edit(t, "spec/rest_base.yaml", "  Failure:", "  PodSpec:")()
	h.Contains(t, w.Fail(t, "build", "--keep_going", "//spec:sdk", "//spec:rest"),
		"refers to io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta, which has no definition", `dangling = "allow"`,
		"spec/rest_base.yaml:30: the base has PodSpec in definitions")
}

// testCompileAlone uses the packages of testLayouts.
func testCompileAlone(t *testing.T, w *h.Workspace) {
	h.Write(t, w.Path("documents/BUILD.bazel"), `load("@rules_go_openapi//rules:defs.bzl", "openapi_spec")

[openapi_spec(name = name, out = name + ".json", compile_alone = name != "whole", dangling = "allow", libraries = [library]) for name, library in {
    "alone": "//kserve/v1beta1:v1beta1_openapi",
    "named": "//vendoring:vendoring_openapi",
    "whole": "//kserve/v1beta1:v1beta1_openapi",
}.items()]
`)
	defer func() { h.Check(t, os.RemoveAll(w.Path("documents"))) }()
	w.Run(t, "build", "--nocheck_visibility", "//documents:alone", "//documents:whole")
	h.Same(t, "the document", h.Read(t, w.Dir, "bazel-bin/documents/alone.json"), h.Read(t, w.Dir, "bazel-bin/documents/whole.json"))
	for name, want := range map[string]bool{"alone": false, "whole": true} {
		if link := w.Run(t, "aquery", "--nocheck_visibility", "mnemonic(GoLink, //documents:"+name+"_dump_0)"); strings.Contains(link, "k8s.io/api/core/v1") != want {
			t.Errorf("%s links core/v1: %v", name, !want)
		}
	}
	h.Contains(t, w.Fail(t, "build", "--nocheck_visibility", "//documents:named"), "the definitions need example.org/lib", "take compile_alone out")
}
