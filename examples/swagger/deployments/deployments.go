// Package deployments holds the service's main resource.
package deployments

import (
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Deployment is a model that is being served.
//
// swagger:model
type Deployment struct {
	// How many pods serve it.
	//
	// minimum: 1
	Replicas int32 `json:"replicas"`
	// What each pod may use.
	Resources corev1.ResourceRequirements `json:"resources"`
	// The environment of each pod.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// When it was last changed.
	Updated    time.Time  `json:"updated"`
	Conditions Conditions `json:"conditions"`
}

// Conditions says how a deployment is doing.
type Conditions struct {
	// Whether it takes requests.
	Ready bool `json:"ready"`
}
