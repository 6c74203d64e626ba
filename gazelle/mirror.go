package gazelle

import (
	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// afterMerge returns what an attribute of a generated library will be in the BUILD file, where
// # keep, a glob or a variable may override it. The result is a copy without comments, or nil.
func afterMerge(lib, oldLib *rule.Rule, attr string) bzl.Expr {
	value := lib.Attr(attr)
	_, isString := value.(*bzl.StringExpr) // which replaces anything that isn't kept
	switch {
	case oldLib == nil:
	case isFrozen(oldLib, attr) || !isString && !isMergeable(oldLib.Attr(attr)):
		value = oldLib.Attr(attr)
	case oldLib.Attr(attr) != nil:
		from, to := rule.NewRule("", ""), rule.NewRule("", "")
		setOrDelete(from, attr, value, value != nil)
		to.SetAttr(attr, oldLib.Attr(attr))
		rule.MergeRules(from, to, map[string]bool{attr: true}, "")
		value = to.Attr(attr)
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
		e.List = eachWithoutComments(e.List)
	case *bzl.CallExpr:
		e.List = eachWithoutComments(e.List)
	case *bzl.DictExpr:
		e.List = eachWithoutComments(e.List)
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

// isMergeable reports whether Gazelle can update an expression. It leaves any other as it is.
func isMergeable(e bzl.Expr) bool {
	switch e := e.(type) {
	case nil, *bzl.StringExpr, *bzl.ListExpr:
		return true
	case *bzl.BinaryExpr:
		return isMergeable(e.X) && isMergeable(e.Y)
	case *bzl.CallExpr:
		return bzl.FormatString(e.X) == "select"
	}
	return false
}

// mirror gives our rule a value from afterMerge, even where Gazelle couldn't merge it into the old one.
func mirror(r, old *rule.Rule, attr string, value bzl.Expr) {
	if old != nil && !isFrozen(old, attr) && !isMergeable(old.Attr(attr)) {
		old.DelAttr(attr)
	}
	if isMergeable(value) {
		setOrDelete(r, attr, value, value != nil)
	} else {
		r.SetAttr(attr, verbatim{value})
	}
}

// verbatim is a rule.Merger that replaces the old value.
type verbatim struct{ expr bzl.Expr }

func (v verbatim) BzlExpr() bzl.Expr       { return v.expr }
func (v verbatim) Merge(bzl.Expr) bzl.Expr { return v.expr }
