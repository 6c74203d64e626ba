package gazelle

import (
	"bytes"
	"context"
	"log"
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/language"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

func (l *swaggerLang) Generate(_ context.Context, args language.GenerateArgs) (result language.GenerateResult, err error) {
	all := slices.Concat(args.OtherGen, args.OtherEmpty)
	i := slices.IndexFunc(all, func(r *rule.Rule) bool { return r.Kind() == "go_library" })
	if i < 0 {
		l.isBeforeGo = l.isBeforeGo || goWouldGiveLibrary(args)
		return result, nil
	}
	lib := all[i]
	l.cache, l.generated[args.Rel] = args.Cache, args.OtherGen
	wanted := scan(args.Dir, lib.AttrStrings("srcs")).hasMeta
	libName, name := existingNames(args, lib, wanted)
	r := rule.NewRule(kind, name)
	if !wanted {
		if mayRemove(args.File, name) {
			result.Empty = []*rule.Rule{r}
		}
		return result, nil
	}
	l.libraries[args.Rel], l.before[args.Rel] = libName, unkeptLibraries(args.File, name)
	r.SetAttr("out", "swagger.json")
	if visibility := lib.Attr("visibility"); visibility != nil {
		r.SetAttr("visibility", visibility)
	}
	return language.GenerateResult{Gen: []*rule.Rule{r}}, nil
}

// unkeptLibraries returns those of a rule that Gazelle may remove. The file may be nil.
func unkeptLibraries(f *rule.File, name string) (entries []string) {
	for i := 0; f != nil && i < len(f.Rules); i++ {
		r := f.Rules[i]
		list, isList := r.Attr("libraries").(*bzl.ListExpr)
		if !isList || r.Name() != name || r.ShouldKeep() || rule.ShouldKeep(list) || rule.ShouldKeep(&bzl.CommentBlock{Comments: *r.AttrComments("libraries")}) {
			continue
		}
		for _, entry := range list.List {
			if text, isString := entry.(*bzl.StringExpr); isString && !rule.ShouldKeep(entry) {
				entries = append(entries, text.Value)
			}
		}
	}
	return entries
}

// isKind sees through map_kind and alias_kind.
func isKind(c *config.Config, r *rule.Rule, kind string) bool {
	return r.Kind() == kind || r.Kind() == c.KindMap[kind].KindName || c.AliasMap[r.Kind()] == kind
}

// existingNames returns the names of the library and of our rule, which the user may have changed.
// Ours is the one with the usual name, or else the first that scans the library.
func existingNames(args language.GenerateArgs, lib *rule.Rule, wanted bool) (libName, name string) {
	var rules []*rule.Rule
	if args.File != nil {
		rules = args.File.Rules
	}
	libName = lib.Name()
	for _, r := range rules {
		if isKind(args.Config, r, "go_library") && r.AttrString("importpath") == lib.AttrString("importpath") {
			libName = r.Name()
		}
	}
	name = libName + "_swagger"
	if slices.ContainsFunc(rules, func(r *rule.Rule) bool { return r.Name() == name }) {
		return libName, name
	}
	for _, r := range rules {
		if isKind(args.Config, r, kind) && slices.Contains(r.AttrStrings("libraries"), ":"+libName) && (wanted || !isCustomised(r) && len(r.AttrStrings("libraries")) == 1) {
			return libName, r.Name()
		}
	}
	return libName, name
}

// mayRemove reports whether a rule can be removed without losing an attribute or comment of the user's, and logs the outcome.
func mayRemove(f *rule.File, name string) bool {
	if f == nil {
		return false
	}
	i := slices.IndexFunc(f.Rules, func(r *rule.Rule) bool { return r.Name() == name && r.Attr("libraries") != nil })
	if i < 0 || f.Rules[i].ShouldKeep() {
		return false
	}
	r, statements := f.Rules[i], []int{f.Rules[i].Index()}
	for _, load := range f.Loads {
		if load.Has(r.Kind()) {
			statements = append(statements, load.Index())
		}
	}
	hasComment := func(i int) bool {
		return i < len(f.File.Stmt) && bytes.Contains(bzl.FormatWithoutRewriting(&bzl.File{Stmt: f.File.Stmt[i : i+1]}), []byte("#"))
	}
	if isCustomised(r) || slices.ContainsFunc(statements, hasComment) {
		log.Printf("%s: the package has no swagger:meta, but %s stays, since it has attributes or comments of yours\n  delete it, or mark it # keep", f.Path, name)
		return false
	}
	log.Printf("%s: removed %s %s, since the package has no swagger:meta", f.Path, r.Kind(), name)
	return true
}

// isCustomised tells a hand-written rule, which is not ours to remove, from one that was only renamed.
func isCustomised(r *rule.Rule) bool {
	return r.Attr("out") != nil && r.AttrString("out") != "swagger.json" || slices.ContainsFunc(r.AttrKeys(), func(key string) bool {
		return !slices.Contains([]string{"name", "libraries", "out", "visibility"}, key)
	})
}
