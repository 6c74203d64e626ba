package v1alpha1

import (
	"k8s.io/apimachinery/pkg/conversion"

	"example.com/shop/api/orders"
)

// Convert_v1alpha1_Order_To_orders_Order gives each product a line. Generated code does the other fields.
func Convert_v1alpha1_Order_To_orders_Order(in *Order, out *orders.Order, s conversion.Scope) error {
	for _, product := range in.Products {
		out.Spec.Lines = append(out.Spec.Lines, orders.Line{Product: product, Count: 1})
	}
	return autoConvert_v1alpha1_Order_To_orders_Order(in, out, s)
}

// Convert_orders_Order_To_v1alpha1_Order keeps only the products' names.
func Convert_orders_Order_To_v1alpha1_Order(in *orders.Order, out *Order, s conversion.Scope) error {
	for _, line := range in.Spec.Lines {
		out.Products = append(out.Products, line.Product)
	}
	return autoConvert_orders_Order_To_v1alpha1_Order(in, out, s)
}
