// +k8s:deepcopy-gen=package

// Package orders is the internal version, through which the served ones convert.
package orders
