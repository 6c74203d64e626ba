package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const giveSchema = "both OpenAPISchemaType and OpenAPISchemaFormat, or OpenAPIDefinition"

// encodesItself says how a type's JSON may differ from the schema of its Go shape, or returns "".
func encodesItself(t *types.Type) string {
	method := target.Encoder(t)
	switch {
	case t.Name == jsonNumber:
		return "is written as a number, but the schema says string"
	case method == "" || t.Kind == types.Struct && !target.HidesShape(t):
		return ""
	case method == "MarshalText" && target.IsNamedString(t):
		return ""
	}
	how := "with " + method
	if from := target.MethodOwner(t, method); from != t {
		how = fmt.Sprintf("with the %s of %s", method, target.ShortName(from))
	}
	if method == "MarshalText" {
		return "encodes itself as a string, " + how + ", but its schema is that of its Go shape"
	}
	return "encodes itself, " + how + ", but its schema is that of its Go shape"
}

var jsonNumber = types.Name{Package: "encoding/json", Name: "Number"}

// warnOfMethods looks at how a defined struct encodes and describes itself.
func (c *checker) warnOfMethods(s *target.Struct) {
	t := s.Type
	if s.Encoding != nil {
		// A field of this type gets its own warning.
		if s.Via != nil && s.Via.To != t {
			c.warnOfEncoding(*s.Via, "leads to", s)
		}
	} else if how := encodesItself(t); !c.warnOfSchemaMethods(t) && how != "" {
		c.warnOfType(t, "custom-encoding", "give the struct "+giveSchema+"; if its JSON does have that shape, add +openapi:ignore=custom-encoding", "%s %s", t.Name.Name, how)
	}
}

// warnOfEncoding says that the schema of an included struct is true, but looser than its JSON.
func (c *checker) warnOfEncoding(f target.Field, relation string, s *target.Struct) {
	if !s.Encoding.IsStated {
		c.warnOfField(f, "custom-encoding", fmt.Sprintf(`state its JSON, as in markers = {%q: ["+%s=string", "+%s=date-time"]}`, s.Name, tags.Type, tags.Format),
			"%s %s %s, which encodes itself with %s, so its schema admits any %s", f, relation, target.ShortName(s.Type), target.Encoder(s.Type), cmp.Or(s.Encoding.Type, "value"))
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
		if s := c.Struct(t); s != nil && s.Encoding != nil {
			c.warnOfEncoding(f, "has type", s)
			return true
		}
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
