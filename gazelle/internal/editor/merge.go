package editor

import (
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// A Merge is a rule that Gazelle merges into the file again after resolving dependencies.
type Merge struct {
	Rule *rule.Rule
	// Kind is the rule's kind before any map_kind.
	Kind string
	// Attrs names the attributes that this merge changes.
	Attrs []string
	// Empty is true if the rule has no sources. Gazelle then deletes the matching rule in the file, once that has none of
	// Attrs left.
	Empty bool
}

// anticipateMerge takes the comments that a merge would drop, and records a rule that it would delete.
// It changes nothing else, so a wrong guess only moves a comment.
func (e *Editor) anticipateMerge(m Merge, leaving map[bzl.Expr]bool) {
	old := e.match(m)
	if old == nil || old == m.Rule || old.ShouldKeep() {
		return
	}
	remaining := slices.DeleteFunc(slices.Clone(m.Attrs), func(attr string) bool { return old.Attr(attr) == nil })
	emptied := len(remaining) > 0
	for _, attr := range remaining {
		merged := Merged(m.Rule, old, attr)
		takeComments(old.Attr(attr), commentsIn(merged))
		if merged == nil {
			*old.AttrComments(attr) = bzl.Comments{}
		}
		emptied = emptied && merged == nil
	}
	if m.Empty && emptied && old.Attr("srcs") == nil && old.Attr("embed") == nil {
		leaving[e.file.File.Stmt[old.Index()]] = true
	}
}

// match returns the rule that Gazelle merges into. The first merge has added each new rule, so one that has no
// namesake in the file was matched with a rule that the user renamed.
func (e *Editor) match(m Merge) *rule.Rule {
	rules := query.OfKind(e.config, e.file, m.Kind)
	sameImportPath := func(r *rule.Rule) bool {
		return query.HasImportPath(r) && query.ImportedAs(m.Rule.AttrString("importpath"))(r)
	}
	onlyBinary := func(*rule.Rule) bool { return m.Kind == "go_binary" && len(rules) == 1 }
	return query.First(rules, query.Named(m.Rule.Name()), sameImportPath, onlyBinary)
}
