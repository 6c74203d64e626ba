package target

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/model"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// ModelNameMethod is the method that gives a type's key in the definitions.
const ModelNameMethod = "OpenAPIModelName"

// ModelPrefix returns the value of the model-package tag on a type or its package, even where upstream
// doesn't see those comments. Where it does, a malformed tag is an error.
func (t *Target) ModelPrefix(typ *types.Type) string {
	u := t.Universe
	for _, lines := range [][]string{t.Comment(typ), u.PackageComments(typ.Name.Package)} {
		prefix, err := tags.ModelPrefix(lines)
		if (err != nil || !IsLiteralText(prefix)) && u.ReadsComments(typ.Name.Package) {
			t.fail(u.Place(typ), "write it as +"+tags.ModelPackage+"=com.example.shop.v1, above the type or in doc.go",
				"the %s tag that applies to %s is malformed", tags.ModelPackage, typ.Name.Name)
			return ""
		}
		if prefix != "" {
			return prefix
		}
	}
	return ""
}

// IsNamed reports whether the generated code calls a type's OpenAPIModelName.
func (t *Target) IsNamed(typ *types.Type) bool {
	named, known := t.isNamed[typ]
	if !known {
		named = Returns(typ, ModelNameMethod, StringName) || t.Universe.ReadsComments(typ.Name.Package) && t.ModelPrefix(typ) != ""
		t.isNamed[typ] = named
	}
	return named
}

// addModelNames writes a package's model-name methods, except for the types that have a hand-written one.
func (t *Target) addModelNames(input *universe.Input) {
	var methods strings.Builder
	asked := false
	for _, typ := range slices.SortedFunc(slices.Values(input.Types), func(a, b *types.Type) int { return strings.Compare(a.Name.Name, b.Name.Name) }) {
		if !IsExported(typ) || typ.Kind != types.Struct && (typ.Kind != types.Alias || typ.Underlying.Kind != universe.Invalid) {
			continue
		}
		prefix := t.ModelPrefix(typ)
		switch asked = asked || prefix != ""; {
		case prefix == "" || typ.Methods[ModelNameMethod] != nil:
		case typ.Kind != types.Struct:
			t.requireResolved(typ)
		default:
			code, err := upstream.ModelNameMethod(typ.Name, prefix)
			if err != nil {
				t.fail(t.Universe.Place(typ), correctMarker, "%s: %s", typ.Name.Name, OneLine(err))
			}
			methods.WriteString(code)
		}
	}
	if asked {
		t.modelNames = append(t.modelNames, model.Names{Path: input.Path, Name: input.Name, Methods: methods.String()})
	}
}

// IsLiteralText reports whether text can stand between the quotes of a Go string as it is.
func IsLiteralText(text string) bool {
	_, err := strconv.Unquote(`"` + text + `"`)
	return err == nil && !strings.ContainsAny(text, "\x00\r\ufeff") && strings.ToValidUTF8(text, "") == text
}
