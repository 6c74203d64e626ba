package jsonschema

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// references copies into a file the definitions that its kind leads to, so that each file stands alone.
type references struct {
	// root is the document that has the definitions.
	root        object
	definitions object
	nameOf      map[use]string
	// todo holds the uses that have a name, but aren't converted yet.
	todo []use
}

// A use is a definition in a place. Places that treat it differently each get a copy.
type use struct {
	ref string
	at  place
}

// splitReference returns a schema's $ref, or the one that its allOf wraps, and its other keywords.
func splitReference(s object) (ref string, rest object) {
	if parts := document.Get[[]any](s, "allOf"); len(parts) == 1 && len(document.Get[object](parts[0])) == 1 && s["$ref"] == nil && s["properties"] == nil {
		return document.Get[string](parts[0], "$ref"), api.Without(s, "allOf")
	} else if s["$ref"] == nil {
		return "", nil
	}
	return document.Get[string](s, "$ref"), api.Without(s, "$ref")
}

// target returns nil for a reference to nothing, or to another file.
func (r *references) target(ref string) object {
	if !strings.HasPrefix(ref, "#/") {
		return nil
	}
	found, _ := document.Lookup(r.root, ref)
	return document.Get[object](found)
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9._-]`)

// reference converts a reference and the keywords beside it. What isn't defined may be anything.
func (c *converter) reference(ref string, rest object, at place) object {
	out := c.value(rest, place{mayBeNull: true, isOpen: true, isIgnored: at.isIgnored})
	if c.target(ref) == nil {
		return out
	}
	// Each definition takes a null, as Go's decoder does.
	u := use{ref, place{mayBeNull: true, isOpen: at.isOpen || rest[api.KeepsUnknown] == true, isIgnored: at.isIgnored}}
	if c.nameOf[u] == "" {
		wanted := notInName.ReplaceAllString(ref[strings.LastIndex(ref, "/")+1:], "_")
		name := wanted
		for n := 2; c.definitions[name] != nil || name == ""; n++ {
			name = fmt.Sprint(wanted, "_", n)
		}
		c.nameOf[u], c.definitions[name], c.todo = name, true, append(c.todo, u)
	}
	// Draft 7 ignores what stands beside a $ref, but editors show a description there.
	if link := "#/definitions/" + c.nameOf[u]; len(api.Without(out, "description", "title", "default")) == 0 {
		out["$ref"] = link
	} else {
		also(out, object{"$ref": link})
	}
	return out
}

// finish converts the definitions that are referred to, and those that they refer to.
func (c *converter) finish() {
	for ; len(c.todo) > 0; c.todo = c.todo[1:] {
		u := c.todo[0]
		schema := c.target(u.ref)
		// 2.0 calls a Quantity a string, but `cpu: 1` is one too.
		if isQuantity := strings.HasSuffix(u.ref, ".Quantity") || strings.HasSuffix(u.ref, "/Quantity"); isQuantity && schema["type"] == "string" {
			schema = api.Without(schema, "type")
			schema["anyOf"] = []any{object{"type": "number"}, object{"type": "string"}}
		}
		c.definitions[c.nameOf[u]] = c.value(schema, u.at)
	}
}

// inheritedFields returns the fields that a document's schema gets through allOf and the like, and whether it may have any other.
func (c *converter) inheritedFields(s object) (fields []string, isOpen bool) {
	if c.isCustom {
		return nil, false
	}
	branchesOf := func(s object) []any {
		return slices.Concat(document.Get[[]any](s, "allOf"), document.Get[[]any](s, "anyOf"), document.Get[[]any](s, "oneOf"))
	}
	seen := map[string]bool{}
	for todo := branchesOf(s); len(todo) > 0; todo = todo[1:] {
		part := document.Get[object](todo[0])
		if ref := document.Get[string](part, "$ref"); ref != "" && !seen[ref] {
			seen[ref], isOpen, todo = true, isOpen || c.target(ref) == nil, append(todo, c.target(ref))
		}
		fields, todo = slices.AppendSeq(fields, maps.Keys(document.Get[object](part, "properties"))), append(todo, branchesOf(part)...)
		isOpen = isOpen || part[api.KeepsUnknown] == true || part["additionalProperties"] != nil && part["additionalProperties"] != false
	}
	return fields, isOpen
}
