// Package controller keeps each cache's status up to date, through the generated client and informer.
package controller

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/operator/pkg/generated/clientset/versioned"
	listers "example.com/operator/pkg/generated/listers/api/v1"
)

// +kubebuilder:rbac:groups=cache.example.com,resources=caches,verbs=get;list;watch
// +kubebuilder:rbac:groups=cache.example.com,resources=caches/status,verbs=update

// Reconcile records how many servers a cache asks for.
func Reconcile(ctx context.Context, client versioned.Interface, caches listers.CacheLister, namespace, name string) error {
	cache, err := caches.Caches(namespace).Get(name)
	if err != nil || cache.Status.Replicas == cache.Spec.Replicas {
		return err
	}
	cache = cache.DeepCopy()
	cache.Status.Replicas = cache.Spec.Replicas
	_, err = client.CacheV1().Caches(namespace).UpdateStatus(ctx, cache, metav1.UpdateOptions{})
	return err
}
