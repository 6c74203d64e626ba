// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.shop.shipping.v1

// Package v1 describes parcels.
package v1
