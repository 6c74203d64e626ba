package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	catalogv1 "example.com/shop/api/catalog/v1"
)

// Order is a customer's request for products.
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type Order struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what was ordered.
	Spec OrderSpec `json:"spec"`
	// Status is how far the order has come.
	// +optional
	Status OrderStatus `json:"status,omitempty"`
}

// OrderSpec is what was ordered.
type OrderSpec struct {
	// Lines has one entry per product.
	// +listType=map
	// +listMapKey=product
	Lines []Line `json:"lines"`
	// Discount is a number of cents, or a percentage such as "10%".
	Discount *intstr.IntOrString `json:"discount,omitempty"`
	// Packer is the pod that prepares the order.
	Packer *corev1.PodTemplateSpec `json:"packer,omitempty"`
	// Notifier tells the customer what happens.
	Notifier *Notifier `json:"notifier,omitempty"`
}

// Line is a number of one product.
type Line struct {
	// Product is the name of a Product.
	Product string `json:"product"`
	// Count is how many were ordered.
	// +default=1
	Count int32 `json:"count,omitempty"`
	// Price is what one cost when it was ordered.
	Price catalogv1.Price `json:"price"`
}

// Notifier is a container whose name the operator fills in.
type Notifier struct {
	corev1.Container `json:",inline"`
}

// OrderStatus is how far an order has come.
type OrderStatus struct {
	// Conditions holds Paid and Shipped.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Returned is the state in which the goods came back.
	Returned *Condition `json:"returned,omitempty"`
}

// Condition is the state of returned goods.
type Condition struct {
	// Damaged is true if they can't be sold again.
	Damaged bool `json:"damaged"`
}
