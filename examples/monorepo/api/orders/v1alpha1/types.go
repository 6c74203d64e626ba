package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Order is a customer's request for products.
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type Order struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Products names one of each. It has no list type, which hack/violations.list accepts.
	Products []string `json:"products,omitempty"`
}
