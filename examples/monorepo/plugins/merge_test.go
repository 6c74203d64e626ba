package plugins_test

import (
	"maps"
	"slices"
	"testing"

	"k8s.io/kube-openapi/pkg/validation/spec"

	billingv1 "example.com/shop/plugins/billing/v1"
	"example.com/shop/plugins/meta"
	shippingv1 "example.com/shop/plugins/shipping/v1"
)

func TestMapsMerge(t *testing.T) {
	ref := spec.MustCreateRef
	all := meta.GetOpenAPIDefinitions(ref)
	maps.Copy(all, billingv1.GetOpenAPIDefinitions(ref))
	maps.Copy(all, shippingv1.GetOpenAPIDefinitions(ref))

	for name, definition := range all {
		for _, dependency := range definition.Dependencies {
			if _, ok := all[dependency]; !ok {
				t.Errorf("%s refers to %s, which nothing defines", name, dependency)
			}
		}
	}
	parcel := all[shippingv1.Parcel{}.OpenAPIModelName()]
	if !slices.Contains(parcel.Dependencies, "com.example.shop.billing.v1.Address") {
		t.Errorf("Parcel refers to %v, not to its neighbour's model name", parcel.Dependencies)
	}
	if got := parcel.Schema.Properties["via"].Enum; !slices.Equal(got, []any{"Abroad", "Domestic"}) {
		t.Errorf("the neighbour's enum has the values %v", got)
	}
}
