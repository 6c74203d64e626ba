package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	billingv1 "example.com/shop/plugins/billing/v1"
)

// Parcel is an order on its way.
type Parcel struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// To is where it goes.
	To billingv1.Address `json:"to"`
	// Via is a zone that it passes through.
	Via billingv1.Zone `json:"via,omitempty"`
}
