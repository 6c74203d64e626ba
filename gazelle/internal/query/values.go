package query

import (
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// Attr returns an attribute's value, or nil.
func Attr(r *rule.Rule, attr string) bzl.Expr {
	if r == nil {
		return nil
	}
	return r.Attr(attr)
}

// IsFrozen reports whether # keep stops Gazelle from changing an attribute.
func IsFrozen(r *rule.Rule, attr string) bool {
	if r == nil {
		return false
	}
	comments := r.AttrComments(attr)
	return r.ShouldKeep() || comments != nil && (rule.ShouldKeep(&bzl.CommentBlock{Comments: *comments}) || rule.ShouldKeep(r.Attr(attr)))
}

// Kept returns the entries of a list attribute that the user added under # keep.
func Kept(r *rule.Rule, attr string) (kept []string) {
	if IsFrozen(r, attr) {
		return r.AttrStrings(attr)
	}
	for _, e := range Entries(Attr(r, attr)) {
		if s, ok := e.(*bzl.StringExpr); ok && rule.ShouldKeep(e) {
			kept = append(kept, s.Value)
		}
	}
	return kept
}

// Strings returns the strings in an attribute's lists.
func Strings(r *rule.Rule, attr string) (all []string) {
	for _, e := range Entries(Attr(r, attr)) {
		if s, ok := e.(*bzl.StringExpr); ok {
			all = append(all, s.Value)
		}
	}
	return all
}

// Entries returns the elements of every list in an expression, on every branch of any select.
func Entries(e bzl.Expr) (all []bzl.Expr) {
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

// IsFalse reports whether an expression is there, and is False.
func IsFalse(e bzl.Expr) bool { return e != nil && bzl.FormatString(e) == "False" }

// IsPlain reports whether an expression is absent, a string or a list of strings.
func IsPlain(e bzl.Expr) bool {
	switch e.(type) {
	case nil, *bzl.StringExpr:
		return true
	}
	return bzl.Strings(e) != nil
}

var layout = strings.NewReplacer(",", "", " ", "", "\n", "")

// IsSame ignores comments and layout.
func IsSame(a, b bzl.Expr) bool {
	return layout.Replace(bzl.FormatString(Bare(a))) == layout.Replace(bzl.FormatString(Bare(b)))
}

// Bare copies an expression without its comments, so that two rules share neither lists nor # keep.
func Bare(e bzl.Expr) bzl.Expr {
	if e == nil {
		return nil
	}
	e = e.Copy()
	*e.Comment() = bzl.Comments{}
	switch e := e.(type) {
	case *bzl.ListExpr:
		e.List, e.End = eachBare(e.List), bzl.End{}
	case *bzl.CallExpr:
		e.List, e.End = eachBare(e.List), bzl.End{}
	case *bzl.DictExpr:
		e.List, e.End = eachBare(e.List), bzl.End{}
	case *bzl.KeyValueExpr:
		e.Value = Bare(e.Value)
	case *bzl.BinaryExpr:
		e.X, e.Y = Bare(e.X), Bare(e.Y)
	}
	return e
}

func eachBare[E bzl.Expr](list []E) []E {
	copies := make([]E, len(list))
	for i, e := range list {
		copies[i] = Bare(e).(E)
	}
	return copies
}
