package gazelle

import (
	"context"
	"errors"
	"slices"
	"strings"

	gzerrors "github.com/bazel-contrib/bazel-gazelle/v2/errors"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/editor"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/kinds"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// A visit is what Generate leaves for Resolve to do in one folder.
type visit struct {
	folder *tree.Folder
	// pkg is nil if the Go language gave no library.
	pkg *kinds.Package
	// others holds the other languages' rules.
	others []editor.Merge
}

// Gazelle prints this directly after the language's name.
var errBeforeGo = gzerrors.WithSeverity(gzerrors.Critical, errors.New(": the openapi language must be listed after Go, whose rules it extends\n"+
	`  in gazelle_binary's languages, put "@rules_go_openapi//gazelle" after "@gazelle//language/go"`))

func (l *openAPILang) Generate(_ context.Context, args language.GenerateArgs) (result language.GenerateResult, err error) {
	l.tree.Cache = args.Cache
	v := &visit{folder: l.tree.Folder(args.Rel)}
	f := v.folder
	f.Updated = true
	if f.Clients.Generates(args.Rel) {
		if !f.Settings.LeftOut {
			kinds.LeaveToClients(f)
		}
	} else if v.pkg = kinds.NewPackage(l.tree, args); v.pkg != nil {
		result = v.pkg.Generate()
	} else if l.isBeforeGo(args) {
		return result, errBeforeGo
	}
	if f.Editor != nil && f.Editor.HasComments {
		v.others = slices.Concat(merges(args.OtherGen, false), merges(args.OtherEmpty, true))
	}
	if len(result.Gen) > 0 || len(v.others) > 0 || v.pkg != nil && v.pkg.MustResolve() {
		l.visits[args.Rel] = v
		if len(result.Gen) == 0 {
			result.Gen = append(result.Gen, unwrittenRule())
		}
	}
	// Which files other packages need is known only after the walk, and then a new BUILD file can't be added to.
	if args.File == nil && (len(args.OtherGen)+len(result.Gen) > 0 || len(f.MissingExports()) > 0) {
		f.NewExports = rule.NewRule(tree.ExportsKind, "")
		result.Gen = append(result.Gen, f.NewExports)
	}
	return result, nil
}

// unwrittenRule returns a rule that is deleted already, since Gazelle calls Resolve only where it is given a rule.
func unwrittenRule() *rule.Rule {
	r := rule.NewRule(tree.ExportsKind, "")
	r.Delete()
	return r
}

// merges describes other languages' rules. What Go and proto merge after resolving is deps.
func merges(rules []*rule.Rule, empty bool) (all []editor.Merge) {
	for _, r := range rules {
		all = append(all, editor.Merge{Rule: r, Kind: r.Kind(), Attrs: []string{"deps"}, Empty: empty})
	}
	return all
}

// isBeforeGo tells why a folder has no go_library, not even an empty one. Had Go run, there would be two packages.
func (l *openAPILang) isBeforeGo(args language.GenerateArgs) bool {
	if len(args.Config.Langs) > 0 && !slices.Contains(args.Config.Langs, "go") {
		return false
	}
	files := slices.DeleteFunc(slices.Clone(args.RegularFiles), func(name string) bool { return !strings.HasSuffix(name, ".go") })
	packages := map[string]bool{}
	for _, name := range l.tree.Scanner.Heads(args.Rel, files).Packages {
		packages[strings.TrimSuffix(name, "_test")] = true
	}
	return len(packages) < 2
}
