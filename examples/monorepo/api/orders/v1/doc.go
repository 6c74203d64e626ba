// +k8s:openapi-gen=true
// +k8s:openapi-model-package=com.example.shop.orders.v1
// +k8s:deepcopy-gen=package
// +k8s:conversion-gen=example.com/shop/api/orders
// +k8s:defaulter-gen=TypeMeta
// +groupName=orders.shop.example.com

// Package v1 describes orders and how they are fulfilled.
package v1
