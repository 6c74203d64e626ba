// Package gazelle is the Gazelle language that maintains go_openapi_library and its sibling rules.
//
// It is listed after the Go language, and works from the go_library that Go generated. Gazelle calls it in
// phases, and each has a file: config.go, generate.go and resolve.go. The packages in internal do the work:
//
//   - directive reads our directives, and scan the Go files;
//   - kinds decides on each kind of rule, and generators lists what a go_kube_library can run;
//   - tree knows the other folders, and lending whose hand-written functions serve whom;
//   - query reads BUILD files, and editor changes them without losing anything of the user's.
package gazelle

import (
	"context"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/resolve"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/kinds"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

const langName = "openapi"

type openAPILang struct {
	// tree is nil until Gazelle configures the root.
	tree *tree.Tree
	// visits holds the folders for which Gazelle will call Resolve, by relative path.
	visits map[string]*visit
	// stopReading is nil until files are read ahead of the walk.
	stopReading context.CancelFunc
	// isBeforeGo is true once a folder has shown that the Go language hasn't run before us.
	isBeforeGo bool
}

// Gazelle skips, in silence, a method whose signature is wrong.
var _ interface {
	config.Configurer
	language.Generator
	language.OnResolver
	language.OnFinisher
	resolve.Indexer
	resolve.Finder
	resolve.Resolver
} = (*openAPILang)(nil)

// NewV2 is what gazelle_binary calls.
func NewV2() language.Language { return &openAPILang{visits: map[string]*visit{}} }

func (*openAPILang) Name() string { return langName }

func (*openAPILang) Kinds() []rule.KindInfo {
	infos := []rule.KindInfo{{Name: tree.ExportsKind}}
	for _, kind := range kinds.All {
		infos = append(infos, kind.Info)
	}
	return infos
}

// OnFinish says what needs every folder's final rules: cycles, and what was removed.
func (l *openAPILang) OnFinish(context.Context) error {
	for _, f := range l.tree.Edited() {
		f.ReportCycle()
		f.Editor.Report()
	}
	return nil
}
