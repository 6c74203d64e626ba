// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.shop.catalog.v1

// Package v1 describes what the shop sells.
package v1
