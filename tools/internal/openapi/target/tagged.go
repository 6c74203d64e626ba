package target

import (
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
)

const correctMarker = "write the marker as +name or +name=value"

// addTagged adds the structs that an input's tags ask for.
func (t *Target) addTagged(input *universe.Input) {
	u, nothing := t.Universe, &types.Type{}
	comments := u.PackageComments(input.Path)
	if _, err := upstream.IsTagged(comments, nothing); err != nil {
		lines, places := u.PackageMarkers(input.Path)
		var at universe.Place // a line from the markers attribute has none
		for i := range slices.Backward(lines) {
			if _, err := upstream.IsTagged(lines[i:i+1], nothing); err != nil {
				at = places[i]
			}
		}
		t.fail(at, correctMarker, "package %s: %s", input.Name, OneLine(err))
		return
	}
	for _, typ := range slices.Concat(input.Types, input.Aliased) {
		// Upstream reads the markers of every string type, used or not.
		t.IsEnum(typ)
		own := comments
		if typ.Name.Package != input.Path {
			own = nil
		}
		switch tagged, err := upstream.IsTagged(own, typ); {
		case err != nil:
			t.fail(u.Place(typ), correctMarker, "%s: %s", typ.Name.Name, OneLine(err))
		case tagged && typ.Kind == types.Struct:
			t.add(typ)
		case tagged:
			t.requireResolved(typ)
		}
	}
}

// requireResolved refuses a tagged type that may be a struct: upstream would leave it out in silence.
func (t *Target) requireResolved(typ *types.Type) {
	if typ.Kind == types.Alias && typ.Underlying.Kind == universe.Invalid && IsExported(typ) {
		reason, remedy := t.Universe.Explain(t.Universe.Place(typ))
		t.fail(t.Universe.Place(typ), remedy, "the type %s doesn't resolve: %s", typ.Name.Name, reason)
	}
}

// IsEnum reports whether upstream lists a type's values. A malformed marker on it is an error.
func (t *Target) IsEnum(typ *types.Type) bool {
	if !IsNamedString(typ) {
		return false
	}
	isEnum, known := t.isEnum[typ]
	if !known {
		var err error
		if isEnum, err = upstream.IsEnum(typ.CommentLines); err != nil {
			t.fail(t.Universe.Place(typ), correctMarker, "%s: %s, in %s", typ.Name.Name, OneLine(err), strings.Join(marker.Only(typ.CommentLines), " "))
		}
		t.isEnum[typ] = isEnum
	}
	return isEnum
}

// addEnum shows upstream the constants of a type that a field uses, if it is an enum.
func (t *Target) addEnum(typ *types.Type) {
	if _, known := t.Scope.Enums[typ]; !known && t.IsEnum(typ) {
		constants, problems := t.Universe.Constants(typ)
		t.Scope.Enums[typ], t.Errors = constants, append(t.Errors, problems...)
	}
}

// OneLine returns an error of upstream's as part of a message.
func OneLine(err error) string { return strings.ReplaceAll(err.Error(), "\n", "; ") }
