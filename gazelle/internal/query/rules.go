// Package query reads rules and their attributes, and changes nothing. A rule that a BUILD file lacks is nil,
// and has no attributes.
package query

import (
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
)

// IsKind sees through map_kind and alias_kind.
func IsKind(c *config.Config, r *rule.Rule, kind string) bool {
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

// Rules returns the rules of a file, which may be nil.
func Rules(f *rule.File) []*rule.Rule {
	if f == nil {
		return nil
	}
	return f.Rules
}

// OfKind returns a file's rules of one kind.
func OfKind(c *config.Config, f *rule.File, kind string) (rules []*rule.Rule) {
	for _, r := range Rules(f) {
		if IsKind(c, r, kind) {
			rules = append(rules, r)
		}
	}
	return rules
}

// A Test selects rules.
type Test = func(*rule.Rule) bool

// First tries the tests in order of preference, and returns the first rule that passes one, or nil.
func First(rules []*rule.Rule, tests ...Test) *rule.Rule {
	for _, test := range tests {
		if i := slices.IndexFunc(rules, test); i >= 0 {
			return rules[i]
		}
	}
	return nil
}

// HasImportPath is a Test.
func HasImportPath(r *rule.Rule) bool { return r.AttrString("importpath") != "" }

// Named selects by name.
func Named(name string) Test {
	return func(r *rule.Rule) bool { return r.Name() == name }
}

// ImportedAs selects by import path.
func ImportedAs(importPath string) Test {
	return func(r *rule.Rule) bool { return r.AttrString("importpath") == importPath }
}

// EmbeddedIn selects what lib embeds.
func EmbeddedIn(lib *rule.Rule) Test {
	return func(r *rule.Rule) bool { return Embeds(lib, r.Name()) }
}

// Embeds reports whether lib embeds a rule of its own package.
func Embeds(lib *rule.Rule, name string) bool {
	return lib != nil && slices.ContainsFunc(lib.AttrStrings("embed"), func(e string) bool { return strings.TrimPrefix(e, ":") == name })
}
