// Package orders asks for each of the three generators.
package orders

import (
	"context"
	"fmt"
	"time"
)

// Describe uses two generated methods.
func Describe(o *Order) string {
	return fmt.Sprintf("%q is %s", o.GetID(), o.GetStatus().String())
}

// Status says how far an order has come.
// +stringer
type Status int

// The statuses.
const (
	Open    Status = iota // open
	Shipped               // on its way
)

// Order is one purchase.
// +getters
type Order struct {
	ID     string
	Status Status
	Placed time.Time
}

// Store keeps orders.
// +mock
type Store interface {
	Get(ctx context.Context, id string) (*Order, error)
	Put(ctx context.Context, o *Order) error
}

// Ship marks a stored order as shipped.
func Ship(ctx context.Context, s Store, id string) error {
	o, err := s.Get(ctx, id)
	if err != nil {
		return fmt.Errorf("shipping %s: %w", id, err)
	}
	o.Status = Shipped
	return s.Put(ctx, o)
}
