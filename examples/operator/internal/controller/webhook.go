package controller

import (
	"errors"

	v1 "example.com/operator/api/v1"
)

// +kubebuilder:webhook:path=/validate-cache,mutating=false,failurePolicy=fail,sideEffects=None,groups=cache.example.com,resources=caches,verbs=delete,versions=v1,name=vcache.example.com,admissionReviewVersions=v1

// ValidateDelete refuses to drop a cache that may hold the only copy of its entries.
func ValidateDelete(cache *v1.Cache) error {
	if cache.Spec.Eviction == "Never" {
		return errors.New("set another eviction policy first")
	}
	return nil
}
