package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Nothing converts between the versions, so each must have all of the other's fields.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status

// Cache is a set of cache servers behind one address.
type Cache struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the desired state.
	Spec CacheSpec `json:"spec"`
	// Status is the state that the operator last saw.
	// +optional
	Status CacheStatus `json:"status,omitempty"`
}

// CacheSpec says how to run the servers.
// +kubebuilder:validation:XValidation:rule="self.minReady <= self.replicas",message="minReady must not exceed replicas"
type CacheSpec struct {
	// Replicas is the number of servers.
	// +kubebuilder:default=3
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=9
	Replicas int32 `json:"replicas,omitempty"`
	// MinReady is how many servers must take requests for the cache to be available.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	MinReady int32 `json:"minReady,omitempty"`
	// Eviction picks what goes when memory is full.
	// +kubebuilder:validation:Enum=LRU;LFU;Never
	Eviction string `json:"eviction"`
}

// CacheStatus is what the operator reports.
type CacheStatus struct {
	// Replicas is the number of servers that the operator has asked for.
	Replicas int32 `json:"replicas,omitempty"`
	// Conditions holds Available and Progressing.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// +kubebuilder:object:root=true

// CacheList is a page of caches.
type CacheList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Cache `json:"items"`
}
