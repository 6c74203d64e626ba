package v1alpha1

import (
	"reflect"
	"testing"

	"k8s.io/kube-openapi/pkg/validation/spec"
)

func TestDefinitions(t *testing.T) {
	// GetOpenAPIDefinitions is in no source file: Bazel generates it.
	definitions := GetOpenAPIDefinitions(func(name string) spec.Ref { return spec.MustCreateRef(name) })
	const pkg = "example.com/basic/api/cache/v1alpha1."
	schema := definitions[pkg+"ClusterSpec"].Schema
	template := schema.Properties["template"].Ref

	for _, c := range []struct {
		what      string
		got, want any
	}{
		{"definitions", len(definitions), 4},
		{"required", schema.Required, []string{"memory", "template"}},
		{"default replicas", schema.Properties["replicas"].Default, 3},
		{"default eviction", schema.Properties["eviction"].Default, EvictLRU},
		{"eviction values", schema.Properties["eviction"].Enum, []any{"LFU", "LRU", "Never"}},
		{"template", template.String(), "k8s.io/api/core/v1.PodTemplateSpec"},
		{"list type", definitions[pkg+"ClusterStatus"].Schema.Properties["conditions"].Extensions["x-kubernetes-list-type"], "map"},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("%s: got %#v, want %#v", c.what, c.got, c.want)
		}
	}
}
