// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.shop.orders.v1

// Package v1 describes orders and how they are fulfilled.
package v1
