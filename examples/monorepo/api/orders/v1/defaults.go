package v1

import catalogv1 "example.com/shop/api/catalog/v1"

// SetDefaults_Line is called for each line of an order. Count has its default from its marker.
func SetDefaults_Line(line *Line) {
	if line.Price.Currency == "" {
		line.Price.Currency = catalogv1.Euro
	}
}
