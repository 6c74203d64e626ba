package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true

// Cache is a set of cache servers behind one address.
type Cache struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the desired state.
	Spec CacheSpec `json:"spec"`
}

// CacheSpec says how to run the servers.
type CacheSpec struct {
	// Replicas is the number of servers.
	Replicas int32 `json:"replicas,omitempty"`
}

// +kubebuilder:object:root=true

// CacheList is a page of caches.
type CacheList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Cache `json:"items"`
}
