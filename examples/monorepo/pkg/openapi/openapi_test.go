package openapi

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

var definitions = GetOpenAPIDefinitions(func(name string) spec.Ref { return spec.MustCreateRef("#/definitions/" + name) })

func TestExactlyTheReachableTypesAreDefined(t *testing.T) {
	for name, definition := range definitions {
		for _, dependency := range definition.Dependencies {
			if _, ok := definitions[dependency]; !ok {
				t.Errorf("%s refers to %s, which is not defined", name, dependency)
			}
		}
	}
	for name, want := range map[string]bool{
		"io.k8s.api.core.v1.Container":                true,
		"io.k8s.api.core.v1.Node":                     false,
		"io.k8s.apimachinery.pkg.apis.meta.v1.Status": true,
		"io.k8s.apimachinery.pkg.version.Info":        true,
	} {
		if _, got := definitions[name]; got != want {
			t.Errorf("%s: defined is %v, want %v", name, got, want)
		}
	}
}

func TestMarkerMakesTheNameOptional(t *testing.T) {
	notifier := definitions["com.example.shop.orders.v1.Notifier"].Schema
	if _, ok := notifier.Properties["name"]; !ok || slices.Contains(notifier.Required, "name") {
		t.Errorf("name: listed is %v, and required are %v", ok, notifier.Required)
	}
}

func TestServerSideApplyAcceptsThem(t *testing.T) {
	schemas := map[string]*spec.Schema{}
	for name, definition := range definitions {
		schemas[name] = &definition.Schema
	}
	schemas["com.example.shop.orders.v1.Order"].AddExtension("x-kubernetes-group-version-kind",
		[]any{map[string]any{"group": "orders.example.com", "version": "v1", "kind": "Order"}})
	converter, err := managedfields.NewTypeConverter(schemas, false)
	if err != nil {
		t.Fatal(err)
	}
	for field, valid := range map[string]bool{"image": true, "picture": false} {
		containers := []any{map[string]any{"name": "pack", field: "packer:1"}}
		_, err := converter.ObjectToTyped(&unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "orders.example.com/v1", "kind": "Order",
			"spec": map[string]any{"packer": map[string]any{"spec": map[string]any{"containers": containers}}},
		}})
		if (err == nil) != valid {
			t.Errorf("a container with %s: got error %v", field, err)
		}
	}
}
