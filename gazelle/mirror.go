package gazelle

import (
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// afterMerge returns what an attribute of the library will be in the BUILD file, where # keep or a
// glob may override it. The result is a copy without comments, or nil.
func (v *visit) afterMerge(attr string) bzl.Expr {
	value := v.lib.Attr(attr)
	switch {
	case v.oldLib == nil:
	case isFrozen(v.oldLib, attr):
		value = v.oldLib.Attr(attr)
	case v.oldLib.Attr(attr) != nil:
		from, to := rule.NewRule("", ""), rule.NewRule("", "")
		setOrDelete(from, attr, value, value != nil)
		to.SetAttr(attr, v.oldLib.Attr(attr))
		rule.MergeRules(from, to, map[string]bool{attr: true}, v.File.Path)
		value = to.Attr(attr)
	}
	if list, ok := value.(*bzl.ListExpr); ok && len(list.List) == 0 {
		return nil
	}
	return withoutComments(value)
}

// withoutComments copies an expression, so that our rule shares neither its lists nor its # keep.
func withoutComments(e bzl.Expr) bzl.Expr {
	if e == nil {
		return nil
	}
	e = e.Copy()
	*e.Comment() = bzl.Comments{}
	switch e := e.(type) {
	case *bzl.ListExpr:
		e.List, e.End = eachWithoutComments(e.List), bzl.End{}
	case *bzl.CallExpr:
		e.List, e.End = eachWithoutComments(e.List), bzl.End{}
	case *bzl.DictExpr:
		e.List, e.End = eachWithoutComments(e.List), bzl.End{}
	case *bzl.KeyValueExpr:
		e.Value = withoutComments(e.Value)
	case *bzl.BinaryExpr:
		e.X, e.Y = withoutComments(e.X), withoutComments(e.Y)
	}
	return e
}

func eachWithoutComments[E bzl.Expr](list []E) []E {
	copies := make([]E, len(list))
	for i, e := range list {
		copies[i] = withoutComments(e).(E)
	}
	return copies
}

// mirror gives our rule a value from afterMerge. Gazelle can merge only some forms of expression, so
// all but plain lists are merged here. Entries under # keep stay either way.
func (j *job) mirror(r *rule.Rule, attr string, value bzl.Expr) {
	var old bzl.Expr
	if j.old != nil && !isFrozen(j.old, attr) {
		old = j.old.Attr(attr)
	}
	if isPlain(value) && isPlain(old) {
		setOrDelete(r, attr, value, value != nil)
		return
	}
	have := entries(value)
	kept := slices.DeleteFunc(entries(old), func(e bzl.Expr) bool {
		return !rule.ShouldKeep(e) || slices.ContainsFunc(have, func(other bzl.Expr) bool { return isSame(e, other) })
	})
	switch list, isList := value.(*bzl.ListExpr); {
	case len(kept) == 0:
	case value == nil:
		value = &bzl.ListExpr{List: kept, ForceMultiLine: true}
	case isList:
		list.List = append(list.List, kept...)
	default:
		value = &bzl.BinaryExpr{X: value, Op: "+", Y: &bzl.ListExpr{List: kept, ForceMultiLine: true}}
	}
	switch {
	case value == nil:
		j.folder.edit().removeAttr(j.old, attr)
	case old != nil && isSame(value, old):
		r.SetAttr(attr, verbatim{old}) // with its comments
	default:
		r.SetAttr(attr, verbatim{value})
	}
}

// isPlain reports whether an expression is absent, a string or a list of strings.
func isPlain(e bzl.Expr) bool {
	switch e.(type) {
	case nil, *bzl.StringExpr:
		return true
	}
	return bzl.Strings(e) != nil
}

func isSame(a, b bzl.Expr) bool {
	text := func(e bzl.Expr) string {
		return strings.NewReplacer(",", "", " ", "", "\n", "").Replace(bzl.FormatString(withoutComments(e)))
	}
	return text(a) == text(b)
}

// verbatim is a rule.Merger that replaces the old value.
type verbatim struct{ expr bzl.Expr }

func (v verbatim) BzlExpr() bzl.Expr       { return v.expr }
func (v verbatim) Merge(bzl.Expr) bzl.Expr { return v.expr }
