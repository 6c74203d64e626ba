package v1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Product is something that can be ordered.
type Product struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Price is what one costs.
	Price Price `json:"price"`
	// Weight is in grams.
	Weight *resource.Quantity `json:"weight,omitempty"`
}

// Price is an amount of money.
type Price struct {
	// Cents is the amount in the currency's smallest unit.
	// +k8s:validation:minimum=0
	Cents int64 `json:"cents"`
	// Currency is what the amount is in.
	// +required
	Currency Currency `json:"currency,omitempty"`
}

// Currency is an ISO 4217 code.
// +enum
type Currency string

const (
	// Euro is the default in Europe.
	Euro Currency = "EUR"
	// Dollar is the default elsewhere.
	Dollar Currency = "USD"
)
