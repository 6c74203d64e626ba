package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Cluster is a set of cache servers behind one address.
type Cluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the desired state.
	Spec ClusterSpec `json:"spec"`
	// Status is the state that the operator last saw.
	// +optional
	Status ClusterStatus `json:"status,omitempty"`
}

// ClusterList is a page of clusters.
type ClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Cluster `json:"items"`
}

// ClusterSpec says how to run the servers.
type ClusterSpec struct {
	// Replicas is the number of servers.
	// +default=3
	// +k8s:validation:minimum=1
	Replicas *int32 `json:"replicas,omitempty"`
	// Memory is what each server may use for entries.
	Memory resource.Quantity `json:"memory"`
	// Eviction picks what goes when memory is full.
	// +default=ref(EvictLRU)
	Eviction EvictionPolicy `json:"eviction,omitempty"`
	// Template describes the servers' pods.
	Template corev1.PodTemplateSpec `json:"template"`
}

// EvictionPolicy is a way to make room for new entries.
// +enum
type EvictionPolicy string

const (
	// EvictLRU drops the entry that was used longest ago.
	EvictLRU EvictionPolicy = "LRU"
	// EvictLFU drops the entry that is used least often.
	EvictLFU EvictionPolicy = "LFU"
	// EvictNever refuses new entries.
	EvictNever EvictionPolicy = "Never"
)

// ClusterStatus is what the operator reports.
type ClusterStatus struct {
	// ReadyReplicas is the number of servers that take requests.
	ReadyReplicas int32 `json:"readyReplicas,omitempty"`
	// Conditions holds Available and Progressing.
	// +listType=map
	// +listMapKey=type
	// +patchStrategy=merge
	// +patchMergeKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty" patchStrategy:"merge" patchMergeKey:"type"`
}
