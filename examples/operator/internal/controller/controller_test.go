package controller

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "example.com/operator/api/v1"
	"example.com/operator/pkg/generated/clientset/versioned/fake"
	"example.com/operator/pkg/generated/informers/externalversions"
)

func TestReconcile(t *testing.T) {
	client := fake.NewSimpleClientset(&v1.Cache{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "pages"}, Spec: v1.CacheSpec{Replicas: 5}})
	informers := externalversions.NewSharedInformerFactory(client, 0)
	caches := informers.Cache().V1().Caches().Lister()
	informers.Start(t.Context().Done())
	informers.WaitForCacheSync(t.Context().Done())

	if err := Reconcile(t.Context(), client, caches, "shop", "pages"); err != nil {
		t.Fatal(err)
	}
	if got, err := client.CacheV1().Caches("shop").Get(t.Context(), "pages", metav1.GetOptions{}); err != nil || got.Status.Replicas != 5 {
		t.Errorf("got %+v, %v", got, err)
	}
}
