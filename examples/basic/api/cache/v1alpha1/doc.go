// +k8s:openapi-gen=true
// +groupName=cache.example.com

// Package v1alpha1 is the API of an operator that runs cache clusters.
package v1alpha1
