package gazelle

import (
	"context"
	"slices"
	"strings"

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

func (l *openAPILang) Generate(ctx context.Context, args language.GenerateArgs) (result language.GenerateResult, err error) {
	// A run on one folder has nothing to read ahead.
	if l.tree.Cache != nil && l.stopReading == nil {
		ctx, l.stopReading = context.WithCancel(ctx)
		go l.tree.Scanner.Helper().ReadAhead(ctx, args.Cache, "", args.Rel)
	}
	l.tree.Cache = args.Cache
	v := &visit{folder: l.tree.Folder(args.Rel)}
	f := v.folder
	f.Updated = true
	l.tree.Open(args.Config, args.Rel) // which fails below a BUILD file whose directives weren't read
	if f.GeneratedBy != nil {
		if !f.Settings.LeftOut {
			kinds.LeaveToGenerator(f, args.RegularFiles)
		}
	} else if v.pkg = kinds.NewPackage(l.tree, args); v.pkg != nil {
		result = v.pkg.Generate()
	} else {
		l.isBeforeGo = l.isBeforeGo || l.goWouldGiveLibrary(args)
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
	// A new BUILD file needs its exports_files now. We learn only after the walk which files other packages need, and by then
	// no rule can be added to a new file.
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

// goWouldGiveLibrary is false where the Go language is off, or may have given up on two packages. Anywhere else it
// gives a go_library, if only an empty one.
func (l *openAPILang) goWouldGiveLibrary(args language.GenerateArgs) bool {
	if len(args.Config.Langs) > 0 && !slices.Contains(args.Config.Langs, "go") {
		return false
	}
	packages := map[string]bool{}
	for _, file := range args.RegularFiles {
		if !strings.HasSuffix(file, ".go") {
			continue
		}
		for _, name := range l.tree.Scanner.Heads(args.Rel, []string{file}).Packages {
			if strings.HasSuffix(file, "_test.go") {
				name = strings.TrimSuffix(name, "_test")
			}
			packages[name] = true
		}
	}
	return len(packages) < 2
}
