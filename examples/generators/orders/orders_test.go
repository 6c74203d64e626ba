package orders_test

import (
	"testing"

	"go.uber.org/mock/gomock"

	"example.com/generators/orders"
	"example.com/generators/orders/mocks"
)

func TestShip(t *testing.T) {
	store, order := mocks.NewMockStore(gomock.NewController(t)), &orders.Order{ID: "7"}
	store.EXPECT().Get(gomock.Any(), "7").Return(order, nil)
	store.EXPECT().Put(gomock.Any(), order)
	if err := orders.Ship(t.Context(), store, "7"); err != nil || orders.Describe(order) != `"7" is on its way` {
		t.Errorf("%s, and the error is %v", orders.Describe(order), err)
	}
}

func TestNoOrder(t *testing.T) {
	if got := orders.Describe(nil); got != `"" is open` {
		t.Error(got)
	}
}
