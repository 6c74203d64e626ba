// Package gazelle is the Gazelle language that gives each package with swagger:meta a go_swagger_spec.
package gazelle

import (
	"errors"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	gzerrors "github.com/bazel-contrib/bazel-gazelle/v2/errors"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
)

const kind = "go_swagger_spec"

type swaggerLang struct{}

// Gazelle skips, in silence, a method whose signature is wrong.
var _ language.Generator = swaggerLang{}

// NewV2 is what gazelle_binary calls.
func NewV2() language.Language { return swaggerLang{} }

func (swaggerLang) Name() string { return "swagger" }

// Kinds leaves every attribute but libraries to the user.
func (swaggerLang) Kinds() []rule.KindInfo {
	libraries := map[string]bool{"libraries": true}
	return []rule.KindInfo{{
		Name: kind, LoadedFrom: label.New("rules_go_openapi_swagger", "", "defs.bzl"),
		NonEmptyAttrs: libraries, MergeableAttrs: libraries, SubstituteAttrs: libraries,
	}}
}

// checkOrder is for a folder that has no go_library, not even an empty one. Had Go run, there would be two packages.
func checkOrder(args language.GenerateArgs) error {
	packages := map[string]bool{}
	for _, name := range args.RegularFiles {
		if filepath.Ext(name) != ".go" {
			continue
		}
		if head, err := parser.ParseFile(token.NewFileSet(), filepath.Join(args.Dir, name), nil, parser.PackageClauseOnly); err == nil {
			packages[strings.TrimSuffix(head.Name.Name, "_test")] = true
		}
	}
	if langs := args.Config.Langs; len(packages) > 1 || len(langs) > 0 && !slices.Contains(langs, "go") {
		return nil
	}
	// Gazelle prints this directly after the language's name.
	return gzerrors.WithSeverity(gzerrors.Critical, errors.New(": the swagger language must be listed after Go, whose rules it reads\n"+
		`  in gazelle_binary's languages, put "@rules_go_openapi_swagger//gazelle" after "@gazelle//language/go"`))
}
