// Package terms holds the terms of service.
package terms

// Terms is what a user agrees to.
//
// swagger:model
type Terms struct {
	Conditions Conditions `json:"conditions"`
}

// Conditions is the small print.
type Conditions struct {
	// The text itself.
	Text string `json:"text"`
}
