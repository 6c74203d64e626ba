package install

import (
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	catalogv1 "example.com/shop/api/catalog/v1"
	"example.com/shop/api/orders"
	v1 "example.com/shop/api/orders/v1"
	"example.com/shop/api/orders/v1alpha1"
)

func TestRoundTrip(t *testing.T) {
	scheme := runtime.NewScheme()
	if err := Install(scheme); err != nil {
		t.Fatal(err)
	}
	// convert goes through the internal version, as an API server does.
	convert := func(in, out runtime.Object) {
		internal := &orders.Order{}
		if err := scheme.Convert(in.DeepCopyObject(), internal, nil); err != nil {
			t.Fatal(err)
		}
		if err := scheme.Convert(internal, out, nil); err != nil {
			t.Fatal(err)
		}
	}
	old, current, back := &v1alpha1.Order{Products: []string{"tea"}}, &v1.Order{}, &v1alpha1.Order{}
	old.Name = "first"
	convert(old, current)
	convert(current, back)
	if !reflect.DeepEqual(back, old) {
		t.Errorf("%+v came back as %+v", old, back)
	}

	current.Spec.Lines[0].Count = 0
	scheme.Default(current)
	if want := (v1.Line{Product: "tea", Count: 1, Price: catalogv1.Price{Currency: catalogv1.Euro}}); current.Spec.Lines[0] != want {
		t.Errorf("the defaults are %+v", current.Spec.Lines[0])
	}
}
