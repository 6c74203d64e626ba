package gazelle

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
)

// An editor makes our changes to an existing BUILD file. Gazelle drops the comments of whatever goes,
// directives included, so the editor notes them first and puts back those that are missing at the end.
type editor struct {
	// file is nil if this run creates it.
	file       *rule.File
	statements []statement
	// kinds holds the symbols to remove from load statements once nothing uses them.
	kinds []string
	// watched holds the attributes to report if they go.
	watched []attribute
	notes   []string
}

type statement struct {
	expr     bzl.Expr
	comments []bzl.Comment
	// remains holds the hand-written attributes of a removed rule, as comments.
	remains []bzl.Comment
}

type attribute struct {
	rule       *rule.Rule
	name, text string
}

func newEditor(file *rule.File) *editor {
	e := &editor{file: file, kinds: ourKinds()}
	if file != nil {
		for _, expr := range file.File.Stmt {
			e.statements = append(e.statements, statement{expr: expr, comments: commentsIn(expr)})
		}
		for _, r := range file.Rules {
			e.kinds = append(e.kinds, r.Kind())
		}
	}
	return e
}

// remove deletes a rule. The attributes that Gazelle didn't write stay, as comments.
func (e *editor) remove(r *rule.Rule, wrote func(attr string) bool, reason string) {
	var lines []string
	for _, attr := range slices.Sorted(slices.Values(r.AttrKeys())) {
		if attr != "name" && !wrote(attr) {
			lines = append(lines, strings.Split(attr+" = "+bzl.FormatString(withoutComments(r.Attr(attr))), "\n")...)
		}
	}
	what := strings.TrimSpace(r.Kind() + " " + r.Name())
	note := fmt.Sprintf("removed %s, since %s", what, reason)
	if i := slices.IndexFunc(e.statements, func(s statement) bool { return s.expr == e.file.File.Stmt[r.Index()] }); lines != nil && i >= 0 {
		for _, line := range append([]string{"The removed " + what + " had:"}, lines...) {
			e.statements[i].remains = append(e.statements[i].remains, bzl.Comment{Token: "# " + line})
		}
		note += "; its hand-written attributes stay, as a comment"
	}
	e.notes = append(e.notes, note)
	r.Delete()
}

// removeEntry takes a string out of a rule's first argument, and deletes the rule with its last one.
func (e *editor) removeEntry(r *rule.Rule, entry, reason string) {
	list := r.Args()[0].(*bzl.ListExpr)
	list.List = slices.DeleteFunc(list.List, func(item bzl.Expr) bool { return item.(*bzl.StringExpr).Value == entry })
	if e.notes = append(e.notes, fmt.Sprintf("removed %q from %s, since %s", entry, r.Kind(), reason)); len(list.List) == 0 {
		r.Delete()
	}
}

// removeAttr deletes an attribute whose value Gazelle couldn't merge away.
func (e *editor) removeAttr(r *rule.Rule, attr string) { r.DelAttr(attr) }

// insert adds a rule that Gazelle can't merge, as it has no name.
func (e *editor) insert(r *rule.Rule) {
	r.Insert(e.file)
	e.file.Sync()
}

// watch records a rule's attributes before Gazelle's merge, so that finish can report those that it removed.
func (e *editor) watch(r *rule.Rule, attrs []string) {
	for _, attr := range attrs {
		if value := r.Attr(attr); value != nil {
			e.watched = append(e.watched, attribute{r, attr, strings.Join(strings.Fields(bzl.FormatString(withoutComments(value))), " ")})
		}
	}
}

// finish runs after every language's merge.
func (e *editor) finish() {
	if e.file == nil {
		return
	}
	for _, a := range e.watched {
		if a.rule.Attr(a.name) == nil {
			e.notes = append(e.notes, fmt.Sprintf("removed %s = %s from %s, since no tag or directive asks for it\n  to set it by hand, mark it # keep", a.name, a.text, a.rule.Name()))
		}
	}
	for _, note := range e.notes {
		log.Printf("%s: %s", e.file.Path, note)
	}
	e.removeUnusedLoads()
	e.restoreComments()
}

// removeUnusedLoads does what Gazelle would do after us, while the comments can still be saved.
func (e *editor) removeUnusedLoads() {
	e.file.Sync()
	used := map[string]bool{}
	for _, expr := range e.file.File.Stmt {
		if _, isLoad := expr.(*bzl.LoadStmt); !isLoad {
			bzl.Walk(expr, func(e bzl.Expr, _ []bzl.Expr) {
				if id, ok := e.(*bzl.Ident); ok {
					used[id.Name] = true
				}
			})
		}
	}
	for _, load := range e.file.Loads {
		for _, symbol := range load.Symbols() {
			if !used[symbol] && slices.Contains(e.kinds, symbol) {
				load.Remove(symbol)
			}
		}
		if load.IsEmpty() {
			load.Delete()
		}
	}
	e.file.Sync()
}

// restoreComments puts a lost comment above its statement, or where that statement was.
func (e *editor) restoreComments() {
	stmts := &e.file.File.Stmt
	present := map[bzl.Comment]bool{}
	for _, expr := range *stmts {
		for _, c := range commentsIn(expr) {
			present[c] = true
		}
	}
	next := 0
	for _, s := range e.statements {
		at := slices.Index(*stmts, s.expr)
		var lost []bzl.Comment
		for _, c := range s.comments {
			// Above a rule, # keep would freeze all of it.
			if !present[c] && (at < 0 || !rule.ShouldKeep(&bzl.CommentBlock{Comments: bzl.Comments{Before: []bzl.Comment{c}}})) {
				lost = append(lost, c)
			}
		}
		if lost = append(lost, s.remains...); at >= 0 {
			s.expr.Comment().Before, next = append(s.expr.Comment().Before, lost...), at+1
		} else if lost != nil {
			*stmts = slices.Insert(*stmts, next, bzl.Expr(&bzl.CommentBlock{Comments: bzl.Comments{After: lost}}))
			next++
		}
	}
	e.file.Sync() // which renumbers the statements
}

// commentsIn returns the comments of a statement and of all its parts, in the order of the file.
func commentsIn(statement bzl.Expr) (all []bzl.Comment) {
	add := func(c *bzl.Comments) { all = slices.Concat(all, c.Before, c.Suffix, c.After) }
	bzl.Walk(statement, func(e bzl.Expr, _ []bzl.Expr) {
		switch add(e.Comment()); e := e.(type) {
		case *bzl.CallExpr:
			add(&e.End.Comments)
		case *bzl.ListExpr:
			add(&e.End.Comments)
		case *bzl.DictExpr:
			add(&e.End.Comments)
		case *bzl.LoadStmt:
			add(&e.Rparen.Comments)
		}
	})
	slices.SortStableFunc(all, func(a, b bzl.Comment) int { return a.Start.Byte - b.Start.Byte })
	return slices.Compact(all)
}
