package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Invoice asks for an order's payment.
type Invoice struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// To is who pays.
	To Address `json:"to"`
}

// Address is a postal address.
type Address struct {
	// Street includes the house number.
	Street string `json:"street"`
	// Zone decides the tax.
	// +required
	Zone Zone `json:"zone,omitempty"`
}

// Zone is a tax area.
// +enum
type Zone string

const (
	// Domestic is the shop's own country.
	Domestic Zone = "Domestic"
	// Abroad is any other.
	Abroad Zone = "Abroad"
)
