package gazelle

import (
	"context"

	gzerrors "github.com/bazel-contrib/bazel-gazelle/v2/errors"
	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/resolve"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/kinds"
)

// Imports indexes a rule that stands in for a go_library.
func (*openAPILang) Imports(_ context.Context, args resolve.ImportsArgs) (resolve.ImportsResult, error) {
	if !kinds.ReplacesLibrary(args.Rule) {
		return resolve.ImportsResult{NotImportable: true}, nil
	}
	return resolve.ImportsResult{Imports: []resolve.ImportSpec{{Lang: "go", Imp: args.Rule.AttrString("importpath")}}}, nil
}

// Find resolves a Go import to a rule that Imports indexed, or to a generated package's library.
func (l *openAPILang) Find(ctx context.Context, args resolve.FindArgs) ([]resolve.FindResult, error) {
	if args.Lang != "go" {
		return nil, nil
	}
	if library := l.tree.FindGenerated(args.Import.Imp); library != label.NoLabel {
		library.Repo = args.Config.RepoName
		return []resolve.FindResult{{Label: library}}, nil
	}
	return args.Index.Find(ctx, args.Config, args.Import, langName)
}

// OnResolve stops a run whose result would be wrong. Otherwise it adds the exports, and finishes the edited
// files that have nothing to resolve.
func (l *openAPILang) OnResolve(context.Context) error {
	if l.stopReading != nil {
		l.stopReading()
	}
	// Gazelle prints an error directly after the language's name, so each starts with a colon.
	if l.isBeforeGo {
		return gzerrors.SeverityErrorf(gzerrors.Critical, ": the openapi language must be listed after Go, whose rules it extends\n"+
			`  in gazelle_binary's languages, put "@rules_go_openapi//gazelle" after "@gazelle//language/go"`)
	}
	if err := l.tree.Unreadable; err != nil {
		return gzerrors.SeverityErrorf(gzerrors.Critical, ": %w\n  correct it or exclude its folder; nothing was written, since other folders' rules depend on it", err)
	}
	l.tree.WriteExports()
	for _, f := range l.tree.Edited() {
		if l.visits[f.Rel] == nil {
			f.Editor.Finish(nil)
		}
	}
	return nil
}

// Resolve does all of a folder's work when it is first called there. Languages run in the order of their
// list, so Go has resolved the library by then.
func (l *openAPILang) Resolve(_ context.Context, args resolve.ResolveArgs) error {
	v := l.visits[args.From.Pkg]
	if v == nil {
		return nil
	}
	delete(l.visits, args.From.Pkg)
	merges := v.others
	if v.pkg != nil {
		merges = append(merges, v.pkg.Resolve(args)...)
	}
	if v.folder.Editor != nil {
		v.folder.Editor.Finish(merges)
	}
	return nil
}
