package check

import (
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/emit"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// checkStruct checks a struct that is to be defined, and returns its references to other structs.
func (c *checker) checkStruct(t *types.Type) (refs []reference) {
	place, before := c.u.Place(t), len(c.errors)
	if isGeneric(t) {
		c.fail(place, "put +"+tags.Gen+"=false above it, and declare a struct for each instance that the API uses",
			"%s is generic, and upstream writes invalid Go for it", t.Name.Name)
		return nil
	}
	c.checkMethods(t)
	c.checkExtensions(place, t.Name.Name, t.CommentLines)
	if isExported(t) && c.isNamed(t) || hasOwnSchema(t) {
		c.checkImport(place, t.Name.Name, t.Name.Package)
	}
	risky := t.Methods != nil || hasRiskyTag(t.CommentLines)
	if !hasOwnSchema(t) {
		properties := map[string]field{}
		fields := c.fields(t)
		for _, f := range fields {
			if f.Listed {
				if first, ok := properties[f.property()]; ok {
					c.fail(f.place, "rename one, or "+hideField, "%s and %s are both the property %q of %s", first, f, f.property(), t.Name.Name)
				}
				properties[f.property()] = f
				if to := c.checkField(f); to != nil {
					refs = append(refs, reference{f, to})
				}
			}
		}
		if isExported(t) && len(c.errors) == before {
			c.warnOfFields(t, fields)
		}
	}
	if risky && len(c.errors) == before {
		if _, _, err := emit.Try(t); err != nil {
			c.fail(place, "correct its markers or schema methods", "%s: %s", t.Name.Name, oneLine(err))
		}
	}
	return refs
}

var schemaMethods = []string{"OpenAPIDefinition", "OpenAPIV3Definition", "OpenAPISchemaType", "OpenAPISchemaFormat"}

// checkMethods refuses a schema method that upstream would pass over, or call in a way that doesn't compile.
func (c *checker) checkMethods(t *types.Type) {
	for _, name := range slices.Sorted(maps.Keys(t.Methods)) {
		if returns(t, name, types.Name{Name: "invalid type"}) {
			place := c.u.Place(t.Methods[name])
			reason, remedy := c.u.Explain(place)
			c.fail(place, remedy, "the result of %s.%s doesn't resolve: %s", t.Name.Name, name, reason)
		}
		called := name == modelNameMethod && returns(t, name, stringType) || slices.Contains(schemaMethods, name) && hasOwnSchema(t)
		if m := t.Methods[name]; called && isExported(t) && m.Signature.Receiver.Kind == types.Pointer {
			c.fail(c.u.Place(m), "give it a value receiver", "%s.%s has a pointer receiver, but generated code calls it on a value", t.Name.Name, name)
		}
	}
}

// checkField checks a listed field, and returns the struct that it refers to, if any.
func (c *checker) checkField(f field) (to *types.Type) {
	chain := c.chain(f)
	if chain == nil {
		return nil
	}
	if !isLiteralText(f.property()) {
		c.fail(f.place, "use a name without quotes, backslashes or control characters", "the JSON name of %s, %q, would break the generated Go", f, f.property())
		return nil
	}
	if !c.checkExtensions(f.place, f.String(), f.CommentLines) {
		return nil
	}
	// Generating a field twice is the only sure way to know upstream's errors, so spare the plain ones.
	risky, remedy := hasRiskyTag(f.CommentLines) || strings.Contains(f.Tags, "patch"), "correct the field's markers"
	if _, options := f.jsonTag(); len(options) > 0 && options[0] == "string" {
		c.addEnum(unwrapPointer(f.Type))
		chain = nil // upstream calls it a string, and looks no further
	}
	for _, t := range chain {
		c.addEnum(t)
		risky = risky || hasRiskyTag(t.CommentLines)
		if isSimple(t) {
			break
		}
		switch t.Kind {
		case types.Alias, types.Pointer, types.Slice, types.Array:
		case types.Map:
			if unwrap(t.Key).Name.Name != "string" {
				c.fail(f.place, "use string keys or a list of pairs, or "+hideField, "%s is a map with %s keys, but OpenAPI has only string keys", f, shortName(t.Key))
				return nil
			}
		case types.Struct:
			to = t
		default:
			risky, remedy = true, "use a type that JSON can hold, or "+hideField
		}
	}
	if to != nil && !isLiteralText(to.Name.String()) {
		c.fail(f.place, "declare it as a named struct", "%s is an anonymous struct with tags, and upstream writes invalid Go for it", f)
		return nil
	}
	if to != nil && c.isNamed(to) {
		if isGeneric(to) || !isExported(to) && to.Methods[modelNameMethod] == nil {
			c.fail(f.place, "declare an exported struct that isn't generic, or "+hideField,
				"%s refers to %s, which can't have the model name that its package's tag promises", f, shortName(to))
			return nil
		}
		c.checkImport(f.place, f.String(), to.Name.Package)
	}
	if risky {
		c.tryField(f, remedy)
	}
	return to
}

func unwrapPointer(t *types.Type) *types.Type {
	if t.Kind == types.Pointer {
		return t.Elem
	}
	return t
}

// alone returns a struct that has only this field.
func (f field) alone() *types.Type {
	return &types.Type{Name: f.owner.Name, Kind: types.Struct, Members: []types.Member{f.Member}}
}

func (c *checker) tryField(f field, remedy string) {
	_, names, err := emit.Try(f.alone())
	if err != nil {
		c.fail(f.place, remedy, "%s: %s", f, oneLine(err))
		return
	}
	for _, t := range names {
		// A name without a kind is from +default=ref(X), or is upstream's own.
		if t.Kind != types.Unknown || strings.HasPrefix(t.Name.Package, "k8s.io/kube-openapi/") || t.Name.Package == "k8s.io/utils/ptr" {
			continue
		}
		if !token.IsIdentifier(t.Name.Name) || strings.ContainsAny(t.Name.Package, "\\ ()") {
			c.fail(f.place, "write +default=ref(Name) or +default=ref(import/path.Name)", "the default of %s doesn't name a constant", f)
			return
		}
		c.checkImport(f.place, f.String(), t.Name.Package)
	}
}

// hasRiskyTag reports whether a comment has a tag that upstream may reject.
func hasRiskyTag(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		name, _, ok := tags.Split(line)
		return ok && (name == "default" || name == "required" && tags.Has(lines, "optional") ||
			strings.HasPrefix(name, "patch") || strings.HasPrefix(name, "union") || strings.HasPrefix(name, "k8s:validation:"))
	})
}

// checkExtensions refuses the tag values that upstream would paste between quotes, and so break out of them.
func (c *checker) checkExtensions(place universe.Place, what string, lines []string) bool {
	for _, line := range lines {
		switch name, value, ok := tags.Split(line); name {
		case "listType", "listMapKey", "mapType", "structType", "patchMergeKey", "patchStrategy", "validations", tags.Gen:
			if ok && !isLiteralText(value) && (name != tags.Gen || strings.HasPrefix(value, "x-kubernetes-")) {
				c.fail(place, "write the value without quotes or backslashes", "%s: %s would break the generated Go", what, strings.TrimSpace(line))
				return false
			}
		}
	}
	return true
}

// isLiteralText reports whether text can stand between the quotes of a Go string as it is.
func isLiteralText(text string) bool {
	_, err := strconv.Unquote(`"` + text + `"`)
	return err == nil && !strings.ContainsAny(text, "\x00\r\ufeff") && strings.ToValidUTF8(text, "") == text
}

func (c *checker) checkImport(place universe.Place, what, importPath string) {
	if importPath == c.Path || c.CantImport == nil {
		return
	}
	if reason, remedy := c.CantImport(importPath); reason != "" {
		c.fail(place, remedy, "for %s the generated file must import %s, but %s", what, importPath, reason)
	}
}

func (c *checker) addEnum(t *types.Type) {
	if _, known := c.model.Enums[t]; known || t.Kind != types.Alias || t.Underlying.Name != stringType {
		return
	}
	// Upstream has the last word on which spellings make an enum.
	if !tags.Has(t.CommentLines, "enum") && !tags.Has(t.CommentLines, "k8s:enum") {
		return
	}
	constants, problems := c.u.Constants(t)
	c.model.Enums[t], c.errors = constants, append(c.errors, problems...)
}

func oneLine(err error) string { return strings.ReplaceAll(err.Error(), "\n", "; ") }
