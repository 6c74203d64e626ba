package gazelle

import (
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// isKind sees through map_kind and alias_kind.
func isKind(c *config.Config, r *rule.Rule, kind string) bool {
	for range len(c.KindMap) + 1 {
		if r.Kind() == kind || c.AliasMap[r.Kind()] == kind {
			return true
		}
		kind = c.KindMap[kind].KindName
		if kind == "" {
			break
		}
	}
	return false
}

func rulesOf(f *rule.File) []*rule.Rule {
	if f == nil {
		return nil
	}
	return f.Rules
}

func rulesOfKind(c *config.Config, f *rule.File, kind string) []*rule.Rule {
	return slices.DeleteFunc(slices.Clone(rulesOf(f)), func(r *rule.Rule) bool { return !isKind(c, r, kind) })
}

// existingLibrary returns a BUILD file's first go_library. In a folder that this run doesn't update, no
// library is generated, so this is the only one known.
func existingLibrary(c *config.Config, f *rule.File) *rule.Rule {
	return first(rulesOfKind(c, f, "go_library"), hasImportPath)
}

func hasImportPath(r *rule.Rule) bool { return r.AttrString("importpath") != "" }

// first tries the tests in order of preference, and returns the first rule that passes one, or nil.
func first(rules []*rule.Rule, tests ...func(*rule.Rule) bool) *rule.Rule {
	for _, test := range tests {
		if i := slices.IndexFunc(rules, test); i >= 0 {
			return rules[i]
		}
	}
	return nil
}

func named(name string) func(*rule.Rule) bool {
	return func(r *rule.Rule) bool { return r.Name() == name }
}

func importedAs(importPath string) func(*rule.Rule) bool {
	return func(r *rule.Rule) bool { return r.AttrString("importpath") == importPath }
}

func embeddedIn(lib *rule.Rule) func(*rule.Rule) bool {
	return func(r *rule.Rule) bool {
		return lib != nil && slices.ContainsFunc(lib.AttrStrings("embed"), func(e string) bool { return strings.TrimPrefix(e, ":") == r.Name() })
	}
}

// attrOf is Attr for a rule that the BUILD file may lack.
func attrOf(r *rule.Rule, attr string) bzl.Expr {
	if r == nil {
		return nil
	}
	return r.Attr(attr)
}

// isFrozen reports whether # keep stops Gazelle from changing an attribute.
func isFrozen(r *rule.Rule, attr string) bool {
	comments := r.AttrComments(attr)
	return r.ShouldKeep() || comments != nil && (rule.ShouldKeep(&bzl.CommentBlock{Comments: *comments}) || rule.ShouldKeep(r.Attr(attr)))
}

// keptStrings returns the entries of a list attribute that the user added under # keep.
func keptStrings(r *rule.Rule, attr string) (kept []string) {
	if r == nil {
		return nil
	}
	if isFrozen(r, attr) {
		return r.AttrStrings(attr)
	}
	for _, e := range entries(r.Attr(attr)) {
		if s, ok := e.(*bzl.StringExpr); ok && rule.ShouldKeep(e) {
			kept = append(kept, s.Value)
		}
	}
	return kept
}

// allStrings returns the strings in an attribute's lists.
func allStrings(r *rule.Rule, attr string) (all []string) {
	for _, e := range entries(attrOf(r, attr)) {
		if s, ok := e.(*bzl.StringExpr); ok {
			all = append(all, s.Value)
		}
	}
	return all
}

// entries returns the elements of every list in an expression, on every branch of any select.
func entries(e bzl.Expr) (all []bzl.Expr) {
	if e == nil {
		return nil
	}
	bzl.Walk(e, func(e bzl.Expr, _ []bzl.Expr) {
		if list, ok := e.(*bzl.ListExpr); ok {
			all = append(all, list.List...)
		}
	})
	return all
}

func isFalse(e bzl.Expr) bool { return e != nil && bzl.FormatString(e) == "False" }

func hasOurRule(c *config.Config, f *rule.File) bool {
	return slices.ContainsFunc(ourKinds(), func(kind string) bool { return len(rulesOfKind(c, f, kind)) > 0 })
}

// mentionsUs reports whether a BUILD file has one of our rules, loads or directives.
func mentionsUs(c *config.Config, f *rule.File) bool {
	return hasOurRule(c, f) ||
		slices.ContainsFunc(f.Loads, func(load *rule.Load) bool { return slices.ContainsFunc(ourKinds(), load.Has) }) ||
		slices.ContainsFunc(f.Directives, func(d rule.Directive) bool { return slices.Contains(directiveNames, d.Key) })
}
