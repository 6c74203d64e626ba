package judge

import (
	"maps"
	"slices"
	"strconv"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

const (
	keepsUnknown = "x-kubernetes-preserve-unknown-fields"
	intOrString  = "x-kubernetes-int-or-string"
	embedded     = "x-kubernetes-embedded-resource"
	listType     = "x-kubernetes-list-type"
	listKeys     = "x-kubernetes-list-map-keys"
	mapType      = "x-kubernetes-map-type"
	rules        = "x-kubernetes-validations"
)

// A node is a value in a CRD, usually a schema. Its object is nil if the CRD has none there.
type node struct {
	document.Object
	parent *node
	// keys lead from the parent to it.
	keys []string
}

func (n node) child(keys ...string) node {
	return node{document.Get[document.Object](n.Object, keys...), &n, keys}
}

// list returns the objects in the list that has a key.
func (n node) list(key string) (items []node) {
	for i, item := range document.Get[[]any](n.Object, key) {
		items = append(items, node{document.Get[document.Object](item), &n, []string{key, strconv.Itoa(i)}})
	}
	return items
}

// at returns the path in the CRD of the node, or of a value below it.
func (n node) at(keys ...string) []string {
	if n.parent == nil {
		return slices.Concat(n.keys, keys)
	}
	return slices.Concat(n.parent.at(n.keys...), keys)
}

func (n node) text(key string) string { return document.Get[string](n.Object, key) }

func (n node) texts(key string) (texts []string) {
	for _, item := range document.Get[[]any](n.Object, key) {
		texts = append(texts, document.Get[string](item))
	}
	return texts
}

// has reports whether a flag is true.
func (n node) has(flag string) bool { return n.Object[flag] == true }

func (n node) property(name string) node { return n.child("properties", name) }

func (n node) propertyNames() []string {
	return slices.Sorted(maps.Keys(document.Get[document.Object](n.Object, "properties")))
}

// element returns the schema of a list's items or of a map's values.
func (n node) element() node {
	if n.Object["items"] != nil {
		return n.child("items")
	}
	return n.child("additionalProperties")
}

// takesAnyKey reports whether the server keeps a field that isn't among the properties.
func (n node) takesAnyKey() bool {
	return n.has(keepsUnknown) || n.Object["additionalProperties"] != nil || n.keys[0] == "items" && n.parent.has(keepsUnknown)
}

func (n node) isRoot() bool { return n.keys[0] == "schema" }

// isImplied reports whether a property is one that the server has its own schema for.
func (n node) isImplied(name string) bool {
	return (n.isRoot() || n.has(embedded)) && (name == "apiVersion" || name == "kind" || name == "metadata")
}

// walk visits a schema, and those of its fields, items and values.
func (n node) walk(visit func(node)) {
	if n.Object == nil {
		return
	}
	visit(n)
	for _, name := range n.propertyNames() {
		n.property(name).walk(visit)
	}
	n.child("items").walk(visit)
	n.child("additionalProperties").walk(visit)
}

// A version is an entry of spec.versions.
type version struct {
	node
	schema node
}

func (c *crd) spec() node { return node{Object: c.doc.Root}.child("spec") }

func (c *crd) versions() (all []version) {
	for _, n := range c.spec().list("versions") {
		all = append(all, version{n, n.child("schema", "openAPIV3Schema")})
	}
	return all
}
