package editor

import (
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// restoreComments puts a lost comment above its statement. If that statement has gone, or is leaving, its
// comments stand in its place.
func (e *Editor) restoreComments(leaving map[bzl.Expr]bool) {
	for expr := range leaving {
		takeComments(expr, nil)
	}
	stmts := e.withoutRescuedDirectives()
	position, present := map[bzl.Expr]int{}, map[bzl.Comment]bool{}
	for i, expr := range stmts {
		position[expr] = i
		for _, c := range commentsIn(expr) {
			present[c] = true
		}
	}
	// blocks holds the comments to put before each position.
	blocks, next := make([][]bzl.Expr, len(stmts)+1), 0
	for _, s := range e.statements {
		at, isThere := position[s.expr]
		stays := isThere && !leaving[s.expr]
		var apart []bzl.Comment
		for _, c := range slices.Concat(s.comments, s.remains) {
			switch {
			case present[c]:
			case stays && !isKeep(c):
				s.expr.Comment().Before = append(s.expr.Comment().Before, c)
			// Moved directly above a rule, a # keep comment would freeze the whole rule. A bare # keep, without a reason, is not
			// worth saving.
			case !stays || strings.Contains(c.Token, ":"):
				apart = append(apart, c)
			}
		}
		if apart != nil {
			blocks[max(next, at)] = append(blocks[max(next, at)], &bzl.CommentBlock{Comments: bzl.Comments{After: apart}})
		}
		if isThere {
			next = at + 1
		}
	}
	e.file.File.Stmt = blocks[0]
	for i, expr := range stmts {
		e.file.File.Stmt = append(append(e.file.File.Stmt, expr), blocks[i+1]...)
	}
	e.file.Sync() // which renumbers the statements
}

func isKeep(c bzl.Comment) bool {
	return rule.ShouldKeep(&bzl.CommentBlock{Comments: bzl.Comments{Before: []bzl.Comment{c}}})
}

// withoutRescuedDirectives returns the statements, but for the directives that Gazelle kept of deleted ones.
// restoreComments puts those back itself, among the comments that explain them.
func (e *Editor) withoutRescuedDirectives() []bzl.Expr {
	owner := map[bzl.Comment]bzl.Expr{}
	for _, s := range e.statements {
		for _, c := range s.comments {
			owner[c] = s.expr
		}
	}
	return slices.DeleteFunc(e.file.File.Stmt, func(expr bzl.Expr) bool {
		block, ok := expr.(*bzl.CommentBlock)
		return ok && len(block.After) > 0 && owner[block.After[0]] != nil && owner[block.After[0]] != expr
	})
}

// visitComments calls visit on the comments of an expression and of all its parts.
func visitComments(expr bzl.Expr, visit func(*bzl.Comments)) {
	if expr == nil {
		return
	}
	bzl.Walk(expr, func(e bzl.Expr, _ []bzl.Expr) {
		switch visit(e.Comment()); e := e.(type) {
		case *bzl.CallExpr:
			visit(&e.End.Comments)
		case *bzl.ListExpr:
			visit(&e.End.Comments)
		case *bzl.DictExpr:
			visit(&e.End.Comments)
		case *bzl.LoadStmt:
			visit(&e.Rparen.Comments)
		}
	})
}

// commentsIn returns the comments of an expression and of all its parts, in the order of the file.
func commentsIn(expr bzl.Expr) (all []bzl.Comment) {
	visitComments(expr, func(c *bzl.Comments) { all = append(append(append(all, c.Before...), c.Suffix...), c.After...) })
	slices.SortStableFunc(all, func(a, b bzl.Comment) int { return a.Start.Byte - b.Start.Byte })
	return slices.Compact(all)
}

// takeComments takes all but some comments out of an expression, so that restoreComments finds them missing.
func takeComments(expr bzl.Expr, except []bzl.Comment) {
	goes := func(c bzl.Comment) bool { return !slices.Contains(except, c) }
	visitComments(expr, func(c *bzl.Comments) {
		c.Before, c.Suffix, c.After = slices.DeleteFunc(c.Before, goes), slices.DeleteFunc(c.Suffix, goes), slices.DeleteFunc(c.After, goes)
	})
}
