package check

import (
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// checkStruct refuses what would make upstream fail, or write code that doesn't compile.
func (c *checker) checkStruct(s *target.Struct) {
	place, before := c.Universe.Place(s.Type), len(c.errors)
	if target.IsGeneric(s.Type) {
		c.fail(place, "put +"+tags.Gen+"=false above it, and declare a struct for each instance that the API uses",
			"%s is generic, and upstream writes invalid Go for it", s.Name.Name)
		return
	}
	c.checkMethods(s.Type)
	if target.IsExported(s.Type) {
		c.warnOfMethods(s)
	}
	c.checkExtensions(place, s.Name.Name, upstream.Markers(s.CommentLines))
	if target.IsExported(s.Type) && c.IsNamed(s.Type) || target.HasOwnSchema(s.Type) {
		c.checkImport(place, s.Name.Name, s.Name.Package)
	}
	failed := s.Code == nil || s.Err != nil
	properties := map[string]target.Field{}
	for _, f := range s.Fields {
		if f.Broken || c.needsNewerVersion(f) {
			continue
		}
		if f.IsProperty {
			if first, ok := properties[f.Property()]; ok {
				c.fail(f.Place, "rename one, or "+target.HideField, "%s and %s are both the property %q of %s", first, f, f.Property(), s.Name.Name)
			}
			properties[f.Property()] = f
			if !c.checkField(f) {
				continue
			}
			if f.To != nil && target.IsExported(s.Type) { // nothing calls an unexported struct's function
				c.checkReference(s.Type, f)
			}
		}
		if failed {
			c.blame(f)
		}
	}
	if s.Err != nil && len(c.errors) == before {
		c.fail(place, "correct its markers or schema methods", "%s: %s", s.Name.Name, target.OneLine(s.Err))
	}
	if !failed && len(c.errors) == before {
		c.checkCode(s)
	}
}

var schemaMethods = []string{"OpenAPIDefinition", "OpenAPIV3Definition", "OpenAPISchemaType", "OpenAPISchemaFormat", "OpenAPIV3OneOfTypes"}

// checkMethods refuses a schema method that upstream would pass over, or call in a way that doesn't compile.
func (c *checker) checkMethods(t *types.Type) {
	for name, m := range t.Methods {
		if !strings.HasPrefix(name, "OpenAPI") {
			continue
		}
		if hasInvalidResult(m) {
			reason, remedy := c.Universe.ExplainMethod(m)
			c.fail(c.Universe.Place(m), remedy, "the result of %s.%s doesn't resolve: %s", t.Name.Name, name, reason)
		}
		called := name == target.ModelNameMethod && target.Returns(t, name, target.StringName) || slices.Contains(schemaMethods, name) && target.HasOwnSchema(t)
		if called && target.IsExported(t) && m.Signature.Receiver.Kind == types.Pointer {
			c.fail(c.Universe.Place(m), "give it a value receiver", "%s.%s has a pointer receiver, but generated code calls it on a value", t.Name.Name, name)
		}
	}
}

func hasInvalidResult(method *types.Type) bool {
	results := method.Signature.Results
	return len(results) == 1 && results[0].Type.Kind == universe.Invalid
}

// checkField reports whether a listed field is free of the faults that have a message of our own.
func (c *checker) checkField(f target.Field) bool {
	if !target.IsLiteralText(f.Property()) {
		c.fail(f.Place, "use a name without quotes, backslashes or control characters", "the JSON name of %s, %q, would break the generated Go", f, f.Property())
		return false
	}
	if !c.checkExtensions(f.Place, f.String(), f.Markers) {
		return false
	}
	for _, t := range f.Chain {
		if t.Kind == types.Map && target.Unwrap(t.Key).Name.Name != "string" {
			c.fail(f.Place, "use string keys or a list of pairs, or "+target.HideField, "%s is a map with %s keys, but OpenAPI has only string keys", f, target.ShortName(t.Key))
			return false
		}
	}
	switch to := f.To; {
	case to == nil:
	case !target.IsLiteralText(to.Name.String()):
		c.fail(f.Place, "declare it as a named struct", "%s is an anonymous struct with tags, and upstream writes invalid Go for it", f)
		return false
	case !c.IsNamed(to):
	case target.IsGeneric(to) || !target.IsExported(to) && to.Methods[target.ModelNameMethod] == nil:
		c.fail(f.Place, "declare an exported struct that isn't generic, or "+target.HideField,
			"%s refers to %s, which can't have the model name that its package's tag promises", f, target.ShortName(to))
		return false
	default:
		c.checkImport(f.Place, f.String(), to.Name.Package)
	}
	return true
}

// checkExtensions refuses the marker values that upstream would paste between quotes, and so break out of them.
func (c *checker) checkExtensions(place universe.Place, what string, markers []string) bool {
	for _, line := range markers {
		switch name, value, ok := tags.Split(line); name {
		case "listType", "listMapKey", "mapType", "structType", "patchMergeKey", "patchStrategy", "validations", tags.Gen:
			if ok && !target.IsLiteralText(value) && (name != tags.Gen || strings.HasPrefix(value, "x-kubernetes-")) {
				c.fail(place, "write the value without quotes or backslashes", "%s: %s would break the generated Go", what, strings.TrimSpace(line))
				return false
			}
		}
	}
	return true
}

func (c *checker) checkImport(place universe.Place, what, importPath string) {
	if importPath == c.Path || c.CantImport == nil {
		return
	}
	if reason, remedy := c.CantImport(importPath); reason != "" {
		c.fail(place, remedy, "for %s the generated file must import %s, but %s", what, importPath, reason)
	}
}
