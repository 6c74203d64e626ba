package main

import (
	"net/http"
	"strings"

	"github.com/emicklei/go-restful/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/util"

	catalogv1 "example.com/shop/api/catalog/v1"
	ordersv1 "example.com/shop/api/orders/v1"
	ordersv1alpha1 "example.com/shop/api/orders/v1alpha1"
)

type resource struct {
	metav1.GroupVersionKind
	sample util.OpenAPIModelNamer
}

// Each group's preferred version comes first.
var resources = []resource{
	{metav1.GroupVersionKind{Group: "catalog.example.com", Version: "v1", Kind: "Product"}, catalogv1.Product{}},
	{metav1.GroupVersionKind{Group: "orders.example.com", Version: "v1", Kind: "Order"}, ordersv1.Order{}},
	{metav1.GroupVersionKind{Group: "orders.example.com", Version: "v1alpha1", Kind: "Order"}, ordersv1alpha1.Order{}},
}

func (r resource) groupVersion() string { return r.Group + "/" + r.Version }

func (r resource) plural() string { return strings.ToLower(r.Kind) + "s" }

func newHandler() (http.Handler, error) {
	container := restful.NewContainer()
	var services []*restful.WebService
	var groups metav1.APIGroupList
	for _, r := range resources {
		services = append(services, r.service())
		container.Add(services[len(services)-1])

		version := metav1.GroupVersionForDiscovery{GroupVersion: r.groupVersion(), Version: r.Version}
		if n := len(groups.Groups); n == 0 || groups.Groups[n-1].Name != r.Group {
			groups.Groups = append(groups.Groups, metav1.APIGroup{Name: r.Group, PreferredVersion: version})
		}
		group := &groups.Groups[len(groups.Groups)-1]
		group.Versions = append(group.Versions, version)
	}
	root := new(restful.WebService).Path("/apis").Produces(restful.MIME_JSON)
	container.Add(root.Route(root.GET("/").To(reply(http.StatusOK, groups))))
	return container, serveOpenAPI(container.ServeMux, services)
}

func (r resource) service() *restful.WebService {
	service := new(restful.WebService).Path("/apis/" + r.groupVersion()).Produces(restful.MIME_JSON)
	discovery := metav1.APIResourceList{
		GroupVersion: r.groupVersion(),
		APIResources: []metav1.APIResource{{Name: r.plural(), Kind: r.Kind, Verbs: []string{"get"}}},
	}
	notFound := metav1.Status{Status: metav1.StatusFailure, Reason: metav1.StatusReasonNotFound, Code: http.StatusNotFound}
	service.Route(service.GET("/").Operation("discover" + r.Kind + r.Version).Writes(discovery).To(reply(http.StatusOK, discovery)))
	return service.Route(service.GET("/"+r.plural()+"/{name}").
		Operation("read"+r.Kind+r.Version).
		Param(service.PathParameter("name", "the object's name")).
		Metadata(kindExtension, r.GroupVersionKind).
		Returns(http.StatusOK, "OK", r.sample).
		Returns(http.StatusNotFound, "Not found", notFound).
		To(reply(http.StatusNotFound, notFound)))
}

func reply(status int, body any) restful.RouteFunction {
	return func(_ *restful.Request, response *restful.Response) {
		_ = response.WriteHeaderAndEntity(status, body) // the client has gone
	}
}
