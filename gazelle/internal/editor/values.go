package editor

import (
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// SetIf gives a generated rule an attribute, or else takes it away.
func SetIf(r *rule.Rule, attr string, value any, set bool) {
	if set {
		r.SetAttr(attr, value)
	} else {
		r.DelAttr(attr)
	}
}

// Replace gives a generated rule a value that replaces the old one whole, where Gazelle would merge the two.
func Replace(r *rule.Rule, attr string, value bzl.Expr) { r.SetAttr(attr, verbatim{value}) }

// SetList gives a new rule a list, in this order, unless it is empty.
func SetList(r *rule.Rule, attr string, entries []string) {
	SetIf(r, attr, verbatim{rule.ExprFromValue(entries)}, len(entries) > 0)
}

// Overwrite is Replace for a value that may be nil.
func Overwrite(r, old *rule.Rule, attr string, value bzl.Expr) {
	if value == nil && !query.IsFrozen(old, attr) && !query.IsPlain(query.Attr(old, attr)) {
		old.DelAttr(attr) // Gazelle can't merge into it
	}
	SetIf(r, attr, verbatim{value}, value != nil)
}

// verbatim is a rule.Merger.
type verbatim struct{ expr bzl.Expr }

func (v verbatim) BzlExpr() bzl.Expr       { return v.expr }
func (v verbatim) Merge(bzl.Expr) bzl.Expr { return v.expr }

// Merged returns what an attribute of old will be once Gazelle has merged the generated rule into it, or nil.
// It changes neither rule, but the result shares their parts.
func Merged(generated, old *rule.Rule, attr string) bzl.Expr {
	switch {
	case query.IsFrozen(old, attr):
		return old.Attr(attr)
	case query.Attr(old, attr) == nil:
		return generated.Attr(attr)
	}
	scratch := rule.NewRule("", "")
	scratch.SetAttr(attr, old.Attr(attr))
	_ = rule.MergeRules(generated, scratch, map[string]bool{attr: true}, "") // Gazelle's own merge reports this
	return scratch.Attr(attr)
}

// Mirror gives a generated rule a value of any form. Gazelle can merge only some forms, so all but plain
// lists are merged with old's here. Entries under # keep stay either way.
func Mirror(r, old *rule.Rule, attr string, value bzl.Expr) {
	var before bzl.Expr
	if !query.IsFrozen(old, attr) {
		before = query.Attr(old, attr)
	}
	if query.IsPlain(value) && query.IsPlain(before) {
		// `gazelle fix` strips # keep from an entry that is generated too, though that may be what holds the rule.
		if list, isList := value.(*bzl.ListExpr); isList && before != nil {
			kept := query.Kept(old, attr)
			list.List = slices.DeleteFunc(list.List, func(e bzl.Expr) bool { return slices.Contains(kept, e.(*bzl.StringExpr).Value) })
		}
		SetIf(r, attr, value, value != nil)
		return
	}
	have := query.Entries(value)
	kept := slices.DeleteFunc(query.Entries(before), func(e bzl.Expr) bool {
		return !rule.ShouldKeep(e) || slices.ContainsFunc(have, func(other bzl.Expr) bool { return query.IsSame(e, other) })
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
		old.DelAttr(attr)
	case before != nil && query.IsSame(value, before):
		Replace(r, attr, before) // with its comments
	default:
		Replace(r, attr, value)
	}
}
