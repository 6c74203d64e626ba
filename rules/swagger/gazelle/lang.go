// Package gazelle is the Gazelle language that gives each package with swagger:meta a go_swagger_spec.
package gazelle

import (
	"context"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	gzerrors "github.com/bazel-contrib/bazel-gazelle/v2/errors"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/resolve"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	"github.com/bazel-contrib/bazel-gazelle/v2/walk"
)

const kind = "go_swagger_spec"

type swaggerLang struct {
	// isBeforeGo is true once a folder has shown that the Go language hasn't run before us.
	isBeforeGo bool
	cache      *walk.Cache
	// generated holds the other languages' rules, and libraries the name of each document's own library, by folder.
	generated map[string][]*rule.Rule
	libraries map[string]string
	// before holds the entries that each document's libraries had, apart from those under # keep.
	before map[string][]string
	// strays is nil until a rule is resolved.
	strays map[string][]*pkg
}

// Gazelle skips, in silence, a method whose signature is wrong.
var _ interface {
	language.Generator
	language.OnResolver
	resolve.Resolver
} = (*swaggerLang)(nil)

// NewV2 is what gazelle_binary calls.
func NewV2() language.Language { return newLang() }

func newLang() *swaggerLang {
	return &swaggerLang{generated: map[string][]*rule.Rule{}, libraries: map[string]string{}, before: map[string][]string{}}
}

func (*swaggerLang) Name() string { return "swagger" }

// Kinds leaves every attribute but libraries to the user.
func (*swaggerLang) Kinds() []rule.KindInfo {
	libraries := map[string]bool{"libraries": true}
	return []rule.KindInfo{{
		Name: kind, LoadedFrom: label.New("rules_go_openapi_swagger", "", "defs.bzl"),
		NonEmptyAttrs: libraries, ResolveAttrs: libraries,
	}}
}

// OnResolve stops the run before it writes anything, if the order of the languages is wrong.
func (l *swaggerLang) OnResolve(context.Context) error {
	if !l.isBeforeGo {
		return nil
	}
	// Gazelle prints this directly after the language's name.
	return gzerrors.SeverityErrorf(gzerrors.Critical, ": the swagger language must be listed after Go, whose rules it reads\n"+
		`  in gazelle_binary's languages, put "@rules_go_openapi_swagger//gazelle" after "@gazelle//language/go"`)
}

// goWouldGiveLibrary is false where the Go language is off, or may have given up on two packages. Anywhere else it
// gives a go_library, if only an empty one.
func goWouldGiveLibrary(args language.GenerateArgs) bool {
	packages := map[string]bool{}
	for _, file := range args.RegularFiles {
		if filepath.Ext(file) != ".go" {
			continue
		}
		head, err := parser.ParseFile(token.NewFileSet(), filepath.Join(args.Dir, file), nil, parser.PackageClauseOnly)
		if err == nil && strings.HasSuffix(file, "_test.go") {
			packages[strings.TrimSuffix(head.Name.Name, "_test")] = true
		} else if err == nil {
			packages[head.Name.Name] = true
		}
	}
	return len(packages) < 2 && (len(args.Config.Langs) == 0 || slices.Contains(args.Config.Langs, "go"))
}
