// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.shop.billing.v1

// Package v1 describes invoices.
package v1
