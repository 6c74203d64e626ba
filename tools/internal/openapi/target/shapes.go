package target

import (
	"path"
	"strings"

	"k8s.io/gengo/v2/namer"
	"k8s.io/gengo/v2/types"
	"k8s.io/kube-openapi/pkg/common"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/source"
)

// Unwrap looks through names and pointers, as upstream does.
func Unwrap(t *types.Type) *types.Type {
	for range source.MaxNesting {
		switch t.Kind {
		case types.Alias:
			t = t.Underlying
		case types.Pointer:
			t = t.Elem
		default:
			return t
		}
	}
	return t
}

// Deref looks through one pointer.
func Deref(t *types.Type) *types.Type {
	if t.Kind == types.Pointer {
		return t.Elem
	}
	return t
}

// IsSimple reports whether upstream takes a type for a JSON scalar, as it does time.Time and []byte.
func IsSimple(t *types.Type) bool {
	kind, _ := common.OpenAPITypeFormat(t.String())
	return kind != ""
}

// IsNamedString reports whether a type could be an enum.
func IsNamedString(t *types.Type) bool {
	return t.Kind == types.Alias && t.Underlying.Name == StringName
}

// IsExported reports whether a type has a name that other packages can use.
func IsExported(t *types.Type) bool {
	return t.Name.Package != "" && !namer.IsPrivateGoName(t.Name.Name)
}

// IsGeneric reports whether a named type has type parameters.
func IsGeneric(t *types.Type) bool { return t.Name.Package != "" && strings.Contains(t.Name.Name, "[") }

// ShortName returns a type's name as a message gives it.
func ShortName(t *types.Type) string {
	if t.Name.Package == "" {
		return t.Name.Name
	}
	return path.Base(t.Name.Package) + "." + t.Name.Name
}

// Returns reports whether a type has a method without parameters whose one result is as given.
func Returns(t *types.Type, method string, result types.Name) bool {
	m := t.Methods[method]
	return m != nil && len(m.Signature.Parameters) == 0 && len(m.Signature.Results) == 1 && m.Signature.Results[0].Type.Name == result
}

// The results of the schema methods.
var (
	StringName     = types.Name{Name: "string"}
	StringsName    = types.Name{Name: "[]string"}
	DefinitionName = types.Name{Package: "k8s.io/kube-openapi/pkg/common", Name: "OpenAPIDefinition"}
)

// HasOwnSchema reports whether a struct's methods give its schema, so that its members don't count.
func HasOwnSchema(t *types.Type) bool {
	return Returns(t, "OpenAPIDefinition", DefinitionName) || Returns(t, "OpenAPIV3Definition", DefinitionName) ||
		Returns(t, "OpenAPISchemaType", StringsName) && Returns(t, "OpenAPISchemaFormat", StringName)
}
