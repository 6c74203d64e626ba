package check

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
)

const giveSchema = "both OpenAPISchemaType and OpenAPISchemaFormat, or OpenAPIDefinition"

// encoder returns the method with which encoding/json lets a type write itself, or "".
func encoder(t *types.Type) string {
	for _, name := range []string{"MarshalJSON", "MarshalText"} {
		if owner := methodOwner(t, name); owner != nil {
			if s := owner.Methods[name].Signature; len(s.Parameters) == 0 && len(s.Results) == 2 {
				return name
			}
		}
	}
	return ""
}

// methodOwner returns the type that declares a method of t: itself, or one that it embeds.
func methodOwner(t *types.Type, name string) *types.Type {
	has := func(t *types.Type) bool { return t.Methods[name] != nil }
	if has(t) {
		return t
	}
	return promoted(t, has)
}

// promoted returns the nearest embedded type that passes a test. By Go's rules there is none if two
// are equally near.
func promoted(t *types.Type, has func(*types.Type) bool) *types.Type {
	seen := map[*types.Type]bool{t: true}
	for level := []*types.Type{t}; len(level) > 0; {
		var next, found []*types.Type
		for _, outer := range level {
			for _, m := range outer.Members {
				switch inner := target.Deref(m.Type); {
				case !m.Embedded:
				case has(inner):
					found = append(found, inner)
				case !seen[inner]:
					seen[inner], next = true, append(next, inner)
				}
			}
		}
		if len(found) == 1 {
			return found[0]
		}
		if len(found) > 1 {
			break
		}
		level = next
	}
	return nil
}

// encodesItself says how a type's JSON may differ from the schema of its Go shape, or returns "".
func encodesItself(t *types.Type) string {
	method := encoder(t)
	switch {
	case t.Name == jsonNumber:
		return "is written as a number, but the schema says string"
	case method == "" || t.Kind == types.Struct && (target.IsSimple(t) || target.HasOwnSchema(t) || slices.Contains(openObjects, t.Name)):
		return ""
	case method == "MarshalText" && target.IsNamedString(t):
		return ""
	}
	how := "with " + method
	if from := methodOwner(t, method); from != t {
		how = fmt.Sprintf("with the %s of %s", method, target.ShortName(from))
	}
	if method == "MarshalText" {
		return "encodes itself as a string, " + how + ", but its schema is that of its Go shape"
	}
	return "encodes itself, " + how + ", but its schema is that of its Go shape"
}

var jsonNumber = types.Name{Package: "encoding/json", Name: "Number"}

// These hold any object, which is what their schemas say.
var openObjects = []types.Name{
	{Package: "k8s.io/apimachinery/pkg/runtime", Name: "RawExtension"},
	{Package: "k8s.io/apimachinery/pkg/apis/meta/v1", Name: "FieldsV1"},
}

// warnOfMethods looks at how a defined struct encodes and describes itself.
func (c *checker) warnOfMethods(t *types.Type) {
	if how := encodesItself(t); !c.warnOfSchemaMethods(t) && how != "" {
		c.warnOfType(t, "custom-encoding", "give the struct "+giveSchema+"; if its JSON does have that shape, add +openapi:ignore=custom-encoding", "%s %s", t.Name.Name, how)
	}
}

// warnOfSchemaMethods reports whether a first-party type has a schema method that upstream passes over.
func (c *checker) warnOfSchemaMethods(t *types.Type) bool {
	i := slices.IndexFunc(schemaMethods, func(name string) bool { return t.Methods[name] != nil })
	switch {
	case i < 0 || hasInvalidResult(t.Methods[schemaMethods[i]]) || !c.Universe.Place(t).FirstParty || t.Kind == types.Interface || t.Kind == types.Struct && target.HasOwnSchema(t):
		return false
	case t.Kind != types.Struct:
		c.warnOfType(t, "schema-method-ignored", "wrap the value in a struct, and move the methods there", "%s.%s is ignored: only a struct can give its own schema", t.Name.Name, schemaMethods[i])
	default:
		c.warnOfType(t, "schema-method-ignored", "declare both OpenAPISchemaType() []string and OpenAPISchemaFormat() string, or OpenAPIDefinition() common.OpenAPIDefinition",
			"%s.%s is ignored: it lacks its partner, or has another signature", t.Name.Name, schemaMethods[i])
	}
	return true
}

// warnOfEncoder reports whether a type in a field encodes itself, and warns if no definition will.
func (c *checker) warnOfEncoder(f target.Field) bool {
	if _, options := f.JSONTag(); slices.Contains(options, "string") && target.Deref(f.Type).Name == jsonNumber {
		return false
	}
	for _, t := range f.Chain {
		how := encodesItself(t)
		// A first-party struct gets its warning where it is defined.
		if t.Kind == types.Struct && c.Universe.Place(t).FirstParty {
			return false
		}
		if ignored := t.Kind != types.Struct && c.warnOfSchemaMethods(t); how == "" {
			continue
		} else if ignored {
			return true
		}
		remedy := "use a string or another plain type, or wrap it in a struct of yours that has " + giveSchema
		if strings.HasPrefix(t.Name.Package, "encoding/json") && t.Name != jsonNumber {
			how, remedy = "holds any JSON, but the schema says base64 text", useRawExtension
		}
		c.warn(f.Place, append(c.commentsOf(f), c.Comment(t)...), "custom-encoding", remedy, fmt.Sprintf("%s has type %s, which %s", f, target.ShortName(t), how))
		return true
	}
	return false
}
