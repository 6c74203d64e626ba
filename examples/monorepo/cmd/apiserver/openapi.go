package main

import (
	"net/http"
	"strings"

	"github.com/emicklei/go-restful/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/builder"
	"k8s.io/kube-openapi/pkg/builder3"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/common/restfuladapter"
	"k8s.io/kube-openapi/pkg/handler"
	"k8s.io/kube-openapi/pkg/handler3"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"example.com/shop/pkg/openapi"
)

const kindExtension = "x-kubernetes-group-version-kind"

// serveOpenAPI fails with "cannot find model definition" if a route reaches an undefined type.
func serveOpenAPI(mux *http.ServeMux, services []*restful.WebService) error {
	info := &spec.Info{InfoProps: spec.InfoProps{Title: "Shop", Version: "v1"}}
	routes := restfuladapter.AdaptWebServices(services)

	v2, err := builder.BuildOpenAPISpecFromRoutes(routes, &common.Config{
		Info: info, GetDefinitions: openapi.GetOpenAPIDefinitions, GetDefinitionName: definitionName,
	})
	if err != nil {
		return err
	}
	handler.NewOpenAPIService(v2).RegisterOpenAPIVersionedService("/openapi/v2", mux)

	v3 := handler3.NewOpenAPIService()
	for i, route := range routes {
		document, err := builder3.BuildOpenAPISpecFromRoutes(routes[i:i+1], &common.OpenAPIV3Config{
			Info: info, GetDefinitions: openapi.GetOpenAPIDefinitions, GetDefinitionName: definitionName,
		})
		if err != nil {
			return err
		}
		v3.UpdateGroupVersion(strings.TrimPrefix(route.RootPath(), "/"), document)
	}
	mux.HandleFunc("/openapi/v3", v3.HandleDiscovery)
	mux.HandleFunc("/openapi/v3/", v3.HandleGroupVersion)
	return nil
}

// definitionName marks the definitions that are kinds, which is how kubectl finds them.
func definitionName(name string) (string, spec.Extensions) {
	for _, r := range resources {
		if r.sample.OpenAPIModelName() == name {
			return name, spec.Extensions{kindExtension: []metav1.GroupVersionKind{r.GroupVersionKind}}
		}
	}
	return name, nil
}
