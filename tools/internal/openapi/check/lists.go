package check

import (
	"fmt"
	"slices"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

func listMarker(lines []string) string {
	for _, marker := range []string{"listType", "listMapKey"} {
		if tags.Has(lines, marker) {
			return marker
		}
	}
	return ""
}

func (c *checker) warnOfStructMarkers(t *types.Type, d *target.Description) {
	if marker := listMarker(upstream.Markers(t.CommentLines)); marker != "" {
		c.warnOfType(t, "list-marker", "remove it, or use +structType", "%s has +%s, but is a struct", t.Name.Name, marker)
	}
	if value := badMapType(d.Schema); value != "" {
		c.warnOfType(t, "merge-marker", useMapType, "%s has the map type %q, %s", t.Name.Name, value, breaksApply)
	}
	c.warnOfKubebuilderRules(c.Universe.Place(t), c.commentsAround(t), t.Name.Name, t.CommentLines, d.Schema)
}

func (c *checker) warnOfListMarkers(f target.Field) {
	named, shape := target.Deref(f.Type), target.Unwrap(f.Type)
	if shape.Kind != types.Slice && shape.Kind != types.Array {
		// A struct whose methods give its schema may be a list there.
		if marker := listMarker(f.Markers); marker != "" && !target.HasOwnSchema(shape) {
			c.warnOfField(f, "list-marker", "remove it, or use +mapType or +structType", "%s has +%s, but is not a list", f, marker)
		}
		return
	}
	place := c.Universe.Place(named)
	if values := tags.Values(upstream.Markers(place.Doc().Lines), "listType"); values != nil && !tags.Has(f.Markers, "listType") && !target.IsSimple(shape) {
		c.warn(place, slices.Concat(c.commentsAround(named), f.CommentLines), "list-type-dropped", "repeat +listType and any +listMapKey above the field",
			fmt.Sprintf("+listType on the named type %s is dropped from %s, at %s", named.Name.Name, f, f.Place))
	}
}

const (
	breaksApply = "which makes server-side apply fail for the whole schema"
	useMapType  = "set +mapType or +structType once, to atomic or granular"
)

// extension returns an x-kubernetes- key's value as text. Several values never equal a valid one.
func extension(s *upstream.Schema, name string) string {
	switch values := s.Extensions["x-kubernetes-"+name]; len(values) {
	case 0:
		return ""
	case 1:
		return fmt.Sprint(values[0])
	default:
		return fmt.Sprint(values)
	}
}

func badMapType(s *upstream.Schema) string {
	if value := extension(s, "map-type"); value != "atomic" && value != "granular" {
		return value
	}
	return ""
}

// warnOfMerging reads a field's extensions as server-side apply does.
func (c *checker) warnOfMerging(f target.Field, schema *upstream.Schema) {
	warn := func(remedy, format string, args ...any) {
		c.warnOfField(f, "merge-marker", remedy, "%s %s", f, fmt.Sprintf(format, args...))
	}
	if value := badMapType(schema); value != "" && (schema.Type == "object" || schema.IsRef) {
		warn(useMapType, "has the map type %q, %s", value, breaksApply)
	}
	if schema.Type != "array" {
		return
	}
	listType, keys := extension(schema, "list-type"), schema.Extensions["x-kubernetes-list-map-keys"]
	// Without a list type, the patch strategy decides.
	if _, has := schema.Extensions["x-kubernetes-list-type"]; !has {
		switch strategy := extension(schema, "patch-strategy"); strategy {
		case "", "retainKeys":
			return
		case "merge", "merge,retainKeys":
			if listType, keys = "set", schema.Extensions["x-kubernetes-patch-merge-key"]; keys != nil {
				listType = "map"
			}
		default:
			warn("use merge, retainKeys or merge,retainKeys", "has the patch strategy %q, %s", strategy, breaksApply)
			return
		}
	}
	var item *target.Description
	if schema.Elem.IsRef {
		item = c.Describe(f.To)
	}
	switch {
	case listType == "atomic":
	case listType != "set" && listType != "map":
		warn("set +listType once, to atomic, set or map", "has the list type %q, %s", listType, breaksApply)
	case listType == "map" && keys == nil:
		warn("add +listMapKey=<the JSON name of a field of its items>", "has +listType=map and no +listMapKey, %s", breaksApply)
	case schema.Elem.IsRef && item == nil: // its methods give its schema
	case listType == "set":
		// Kubernetes' conventions allow atomic items too, but structured-merge-diff refuses those as well.
		if item != nil || schema.Elem.Type == "object" || schema.Elem.Type == "array" {
			warn("use +listType=atomic, or +listType=map with a +listMapKey", "is a set, but server-side apply takes only scalars for one")
		}
	case item == nil && schema.Elem.Type != "object":
		warn("use +listType=set or atomic, without a key", "is merged by a key, but its items are not objects")
	case item != nil:
		c.warnOfKeys(f, item, keys)
	}
}

func (c *checker) warnOfKeys(f target.Field, item *target.Description, keys []any) {
	alwaysKeyed := false
	for _, key := range keys {
		name := fmt.Sprint(key)
		if item.Properties[name] == nil {
			c.warnOfField(f, "merge-marker", "give the key as the JSON name of a field of its items", "%s is merged by the key %q, but %s has no such property", f, name, f.To.Name.Name)
			return
		}
		alwaysKeyed = alwaysKeyed || slices.Contains(item.Required, name) || item.Properties[name].Default != nil
	}
	if !alwaysKeyed {
		c.warnOfField(f, "optional-key", "make the key required, or give it a +default", "%s is merged by %q, which an item may leave out; server-side apply refuses such an item", f, keys[0])
	}
}
