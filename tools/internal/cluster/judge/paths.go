package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/spelling"
)

// checkPaths warns of a JSON path that names no field.
func (c *crd) checkPaths(v version) {
	check := func(n node, key, what, harm string) {
		if bare := quoted.ReplaceAllString(n.text(key), ""); strings.Count(bare, "(") != strings.Count(bare, ")") || strings.Count(bare, "[") != strings.Count(bare, "]") {
			c.warn(problem{code: "path-unknown", at: n.at(key), says: fmt.Sprintf("has %s at %s, whose brackets don't match, so %s", what, n.text(key), harm), inGo: "close each ( and ["})
		} else if missing, near := v.schema.lacks(n.text(key)); missing != "" {
			remedy := "correct the path; it has JSON names, and [*] after a list"
			if near != "" {
				remedy = "write " + near + " in place of " + missing
			}
			c.warn(problem{code: "path-unknown", at: n.at(key), says: fmt.Sprintf("has %s at %s, which names no field, so %s", what, n.text(key), harm), inGo: remedy})
		}
	}
	for _, column := range v.list("additionalPrinterColumns") {
		check(column, "jsonPath", "the column "+column.text("name"), "it is always empty")
		if typ := column.text("type"); !slices.Contains([]string{"boolean", "date", "integer", "number", "string"}, typ) {
			c.refuse(column.at("type"), "write boolean, date, integer, number or string", "", "has the column %s of the type %q", column.text("name"), typ)
		}
		if !strings.HasPrefix(column.text("jsonPath"), ".") {
			c.refuse(column.at("jsonPath"), "start it with a dot", "", "has the column %s at %q", column.text("name"), column.text("jsonPath"))
		}
	}
	for _, field := range v.list("selectableFields") {
		check(field, "jsonPath", "a selectable field", "servers from 1.31 on refuse the CRD")
	}
	for _, key := range []string{"specReplicasPath", "statusReplicasPath", "labelSelectorPath"} {
		check(v.child("subresources", "scale"), key, "its scale's "+key, "scaling doesn't work")
	}
}

var (
	// pathStep matches a field, a field in brackets, or an index, a slice or a filter.
	pathStep   = regexp.MustCompile(`^(?:\.((?:[\pL\pN_/-]|\\.)+)|\.?\['([^'.]*)'\]|\.?\[(?:\?\(\s*@?(.*?)\)|[-\d:*]+)\])`)
	quoted     = regexp.MustCompile(`"[^"]*"|'[^']*'|\\.`)
	objectMeta = []string{"annotations", "creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "finalizers", "generateName", "generation",
		"labels", "managedFields", "name", "namespace", "ownerReferences", "resourceVersion", "selfLink", "uid"}
)

// lacks returns the first field of a path that a schema doesn't have, and a name that is nearly it. It is content
// with the parts of JSONPath that it doesn't know.
func (n node) lacks(path string) (missing, near string) {
	m := pathStep.FindStringSubmatch(path)
	if m == nil || n.Object == nil {
		return "", ""
	}
	name, rest := strings.ReplaceAll(m[1]+m[2], `\`, ""), path[len(m[0]):]
	switch {
	case name == "":
		if missing, near := n.element().lacks(m[3]); missing != "" {
			return missing, near
		}
		return n.element().lacks(rest)
	case name == "metadata" && n.isImplied(name):
		if inner := pathStep.FindStringSubmatch(rest); inner != nil && inner[1] != "" && !slices.Contains(objectMeta, inner[1]) {
			return inner[1], spelling.Nearest(inner[1], objectMeta)
		}
	case n.isImplied(name):
	case n.property(name).Object != nil:
		return n.property(name).lacks(rest)
	case n.takesAnyKey():
		return n.child("additionalProperties").lacks(rest)
	default:
		return name, spelling.Nearest(name, n.propertyNames())
	}
	return "", ""
}
