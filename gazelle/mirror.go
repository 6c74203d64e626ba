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
		setOrDelete(from, attr, clone(value), value != nil)
		to.SetAttr(attr, clone(oldLib.Attr(attr)))
		rule.MergeRules(from, to, map[string]bool{attr: true}, "")
		value = to.Attr(attr)
	}
	if value = clone(value); value != nil {
		bzl.Walk(value, func(e bzl.Expr, _ []bzl.Expr) { *e.Comment() = bzl.Comments{} })
	}
	return value
}

// clone copies an expression with its comments. Expr.Copy is shallow.
func clone(e bzl.Expr) bzl.Expr {
	if e == nil {
		return nil
	}
	f, err := bzl.ParseBuild("", bzl.Format(&bzl.File{Type: bzl.TypeBuild, Stmt: []bzl.Expr{&bzl.ListExpr{List: []bzl.Expr{e}, ForceMultiLine: true}}}))
	if err != nil {
		panic(err) // the printer wrote it
	}
	return f.Stmt[0].(*bzl.ListExpr).List[0]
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
