// Package install registers every version of orders in a scheme.
package install

import (
	"errors"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/shop/api/orders"
	v1 "example.com/shop/api/orders/v1"
	"example.com/shop/api/orders/v1alpha1"
)

// Install adds the kinds, with their conversions and defaults. All that it calls is generated.
func Install(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(schema.GroupVersion{Group: v1.GroupName, Version: runtime.APIVersionInternal}, &orders.Order{})
	return errors.Join(v1.Install(scheme), v1.RegisterDefaults(scheme), v1alpha1.Install(scheme))
}
