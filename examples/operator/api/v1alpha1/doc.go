// +kubebuilder:object:generate=true
// +groupName=cache.example.com

// Package v1alpha1 is the first version of the API, which is still served.
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// SchemeGroupVersion is that of this package's kinds.
var SchemeGroupVersion = schema.GroupVersion{Group: "cache.example.com", Version: "v1alpha1"}

// AddToScheme registers them.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(SchemeGroupVersion, &Cache{}, &CacheList{})
	metav1.AddToGroupVersion(scheme, SchemeGroupVersion)
	return nil
}
