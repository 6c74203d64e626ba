package orders

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	catalogv1 "example.com/shop/api/catalog/v1"
)

// Order is a customer's request for products.
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type Order struct {
	metav1.TypeMeta
	metav1.ObjectMeta

	Spec   OrderSpec
	Status OrderStatus
}

// OrderSpec is what was ordered.
type OrderSpec struct {
	Lines    []Line
	Discount *intstr.IntOrString
	Packer   *corev1.PodTemplateSpec
	Notifier *Notifier
}

// Line is a number of one product.
type Line struct {
	Product string
	Count   int32
	Price   catalogv1.Price
}

// Notifier tells the customer.
type Notifier struct {
	corev1.Container
}

// OrderStatus is how far the order has come.
type OrderStatus struct {
	Conditions []metav1.Condition
	Returned   *Condition
}

// Condition is the state in which goods came back.
type Condition struct {
	Damaged bool
}
