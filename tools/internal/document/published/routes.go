package published

import (
	"strings"
	"unicode"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// An action is what the server can do at a path.
type action struct {
	// name is its x-kubernetes-action, and verb the start of its operationId.
	name, verb, method string
	// options is the type of meta/v1 whose fields are its query's parameters.
	options string
	// statuses holds the HTTP statuses that mean success, besides 200.
	statuses []string
}

var (
	list      = action{"list", "list", "get", "ListOptions", nil}
	create    = action{"post", "create", "post", "CreateOptions", []string{"201", "202"}}
	deleteAll = action{"deletecollection", "delete", "delete", "ListOptions", nil}
	read      = action{"get", "read", "get", "GetOptions", nil}
	replace   = action{"put", "replace", "put", "UpdateOptions", []string{"201"}}
	deleteOne = action{"delete", "delete", "delete", "DeleteOptions", []string{"202"}}
	patch     = action{"patch", "patch", "patch", "PatchOptions", nil}
)

// A route is one operation, in neither format yet.
type route struct {
	action
	// subject is the end of its operationId.
	path, subject, description string
	// body is nil if the request has none.
	body, response object
}

// routes returns the operations on a version's objects, and those on their subresources. The descriptions are the server's.
func (p *publisher) routes(v version) (main, ofSubresources []route) {
	own, many := document.GoRef(v.key(v.Name)), document.GoRef(v.key(v.listKind()))
	status, change := p.shared.ref(meta+"Status"), p.shared.ref(meta+"Patch")
	path, subject := "/apis/"+v.GroupVersion()+"/"+v.Resource.Plural, v.Name
	if v.Resource.Scope == "Namespaced" {
		main = append(main, route{list, path, subject + "ForAllNamespaces", "list objects of kind " + v.Name, nil, many})
		path, subject = "/apis/"+v.GroupVersion()+"/namespaces/{namespace}/"+v.Resource.Plural, "Namespaced"+v.Name
	}
	ofOne := func(path, subject, what string, schema object) []route {
		return []route{
			{read, path, subject, "read " + what, nil, schema},
			{replace, path, subject, "replace " + what, schema, schema},
			{patch, path, subject, "partially update " + what, change, schema},
		}
	}
	main = append(main,
		route{list, path, subject, "list objects of kind " + v.Name, nil, many},
		route{create, path, subject, "create " + withArticle(v.Name), own, own},
		route{deleteAll, path, "Collection" + subject, "delete collection of " + v.Name, nil, status},
		route{deleteOne, path + "/{name}", subject, "delete " + withArticle(v.Name), p.shared.ref(meta + "DeleteOptions"), status},
	)
	if document.Get[any](v.Resource.Entry, "subresources", "status") != nil {
		ofSubresources = ofOne(path+"/{name}/status", subject+"Status", "status of the specified "+v.Name, own)
	}
	if document.Get[any](v.Resource.Entry, "subresources", "scale") != nil {
		ofSubresources = append(ofSubresources, ofOne(path+"/{name}/scale", subject+"Scale", "scale of the specified "+v.Name, p.shared.ref(autoscaling+"Scale"))...)
	}
	return append(main, ofOne(path+"/{name}", subject, "the specified "+v.Name, own)...), ofSubresources
}

func withArticle(kind string) string {
	switch {
	case strings.HasSuffix(kind, "s") && !strings.HasSuffix(kind, "ss"):
		return kind // taken for a plural
	case strings.ContainsAny(kind[:1], "AEIOUaeiou"):
		return "an " + kind
	}
	return "a " + kind
}

// camelCase joins the words of a name, as in myShopIo. A digit at the start counts as a gap.
func camelCase(name string, startsUpper bool) string {
	var out strings.Builder
	isUpper := startsUpper
	for i, char := range name {
		isGap := !unicode.IsLetter(char) && (i == 0 || !unicode.IsDigit(char))
		if isUpper {
			char = unicode.ToUpper(char)
		}
		if isUpper = isGap; !isGap {
			out.WriteRune(char)
		}
	}
	return out.String()
}
