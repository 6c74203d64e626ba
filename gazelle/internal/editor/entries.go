package editor

import (
	"fmt"
	"slices"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// SetEntries gives a generated rule a list of labels, in this order. Of old's value, it keeps the entries under
// # keep, the comments of those that stay, and whatever is added to the list, such as + EXTRA. It notes each entry that goes.
func (e *Editor) SetEntries(r, old *rule.Rule, attr string, entries []string) {
	if query.IsFrozen(old, attr) {
		SetIf(r, attr, entries, len(entries) > 0)
		return
	}
	list, given := &bzl.ListExpr{}, []string(nil)
	var before, added []bzl.Expr
	for _, term := range terms(query.Attr(old, attr)) {
		if l, isList := term.(*bzl.ListExpr); isList {
			before, list.ForceMultiLine, list.End = append(before, l.List...), l.ForceMultiLine && len(entries) > 1, l.End
		} else {
			added, given = append(added, term), append(given, e.stringsIn(term)...)
		}
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(text string) bool { return slices.Contains(given, text) }) // Bazel refuses a label twice
	isEntry := func(entry bzl.Expr) bool {
		text, isString := entry.(*bzl.StringExpr)
		return isString && slices.Contains(entries, text.Value)
	}
	// A value that is right already keeps its layout, and the places of the user's entries.
	if ours := slices.DeleteFunc(slices.Clone(before), func(entry bzl.Expr) bool { return isUsers(entry) && !isEntry(entry) }); len(before)+len(added) > 0 &&
		slices.Equal(bzl.Strings(&bzl.ListExpr{List: ours}), entries) {
		Replace(r, attr, old.Attr(attr))
		return
	}
	for _, text := range entries {
		entry := rule.ExprFromValue(text)
		if i := slices.IndexFunc(before, func(other bzl.Expr) bool { return query.IsSame(other, entry) }); i >= 0 {
			entry = before[i]
			before = slices.Delete(before, i, i+1)
		}
		list.List = append(list.List, entry)
	}
	for _, entry := range before {
		if isUsers(entry) {
			list.List = append(list.List, entry)
		} else {
			e.notes = append(e.notes, fmt.Sprintf("removed %q from the %s of %s, since no tag or directive gives it\n  to add it by hand, mark it # keep", entry.(*bzl.StringExpr).Value, attr, old.Name()))
		}
	}
	list.ForceMultiLine = list.ForceMultiLine || len(commentsIn(list)) > 0
	if len(list.List) > 0 {
		added = slices.Insert(added, 0, bzl.Expr(list))
	}
	var value bzl.Expr
	for _, term := range added {
		if value == nil {
			value = term
		} else {
			value = &bzl.BinaryExpr{X: value, Op: "+", Y: term}
		}
	}
	Overwrite(r, old, attr, value)
}

func isUsers(entry bzl.Expr) bool {
	_, isString := entry.(*bzl.StringExpr)
	return !isString || rule.ShouldKeep(entry)
}

// terms returns the operands of a sum.
func terms(e bzl.Expr) []bzl.Expr {
	if sum, ok := e.(*bzl.BinaryExpr); ok && sum.Op == "+" {
		return append(terms(sum.X), terms(sum.Y)...)
	} else if e == nil {
		return nil
	}
	return []bzl.Expr{e}
}

// stringsIn returns those of an expression, or of the variable that it names in this file.
func (e *Editor) stringsIn(term bzl.Expr) (found []string) {
	for _, s := range e.statements {
		if assignment, ok := s.expr.(*bzl.AssignExpr); ok && query.IsSame(assignment.LHS, term) {
			term = assignment.RHS
		}
	}
	for _, entry := range query.Entries(term) {
		if text, ok := entry.(*bzl.StringExpr); ok {
			found = append(found, text.Value)
		}
	}
	return found
}
