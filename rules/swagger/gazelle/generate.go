package gazelle

import (
	"bytes"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

func (*swaggerLang) GenerateRules(args language.GenerateArgs) (result language.GenerateResult) {
	all := slices.Concat(args.OtherGen, args.OtherEmpty)
	i := slices.IndexFunc(all, func(r *rule.Rule) bool { return r.Kind() == "go_library" })
	if i < 0 {
		return result
	}
	lib := all[i]
	wanted := slices.ContainsFunc(lib.AttrStrings("srcs"), func(src string) bool { return hasMeta(filepath.Join(args.Dir, src)) })
	libName, name := existingNames(args, lib, wanted)
	r := rule.NewRule(kind, name)
	if !wanted {
		return language.GenerateResult{Empty: []*rule.Rule{r}}
	}
	r.SetAttr("libraries", []string{":" + libName})
	r.SetAttr("out", "swagger.json")
	if visibility := lib.Attr("visibility"); visibility != nil {
		r.SetAttr("visibility", visibility)
	}
	return language.GenerateResult{Gen: []*rule.Rule{r}, Imports: []any{nil}}
}

// existingNames returns the names of the library and of our rule, which the user may have changed.
// Ours is the one with the usual name, or else the first that scans the library.
func existingNames(args language.GenerateArgs, lib *rule.Rule, wanted bool) (libName, name string) {
	var rules []*rule.Rule
	if args.File != nil {
		rules = args.File.Rules
	}
	is := func(r *rule.Rule, kind string) bool {
		return r.Kind() == kind || r.Kind() == args.Config.KindMap[kind].KindName || args.Config.AliasMap[r.Kind()] == kind
	}
	libName = lib.Name()
	for _, r := range rules {
		if is(r, "go_library") && r.AttrString("importpath") == lib.AttrString("importpath") {
			libName = r.Name()
		}
	}
	name = libName + "_swagger"
	if slices.ContainsFunc(rules, func(r *rule.Rule) bool { return r.Name() == name }) {
		return libName, name
	}
	for _, r := range rules {
		if is(r, kind) && slices.Contains(r.AttrStrings("libraries"), ":"+libName) && (wanted || !isCustomised(r)) {
			return libName, r.Name()
		}
	}
	return libName, name
}

// isCustomised tells a hand-written rule, which is not ours to remove, from one that was only renamed.
func isCustomised(r *rule.Rule) bool {
	return slices.ContainsFunc(r.AttrKeys(), func(key string) bool {
		return !slices.Contains([]string{"name", "libraries", "out", "visibility"}, key)
	})
}

var metaLine = regexp.MustCompile(`(?m)^[\s/*]*swagger:meta\b`)

// hasMeta reports whether a comment in a Go file has the annotation at the start of a line.
func hasMeta(path string) bool {
	src, err := os.ReadFile(path)
	if err != nil || filepath.Ext(path) != ".go" || !bytes.Contains(src, []byte("swagger:meta")) {
		return false
	}
	// A half-typed file still has the comments above its error.
	syntax, _ := parser.ParseFile(token.NewFileSet(), path, src, parser.ParseComments|parser.SkipObjectResolution)
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if metaLine.MatchString(comment.Text) {
				return true
			}
		}
	}
	return false
}
