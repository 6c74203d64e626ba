// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.shop.orders.v1alpha1

// Package v1alpha1 is the first form of orders, which is still served.
package v1alpha1
