// Package editor changes an existing BUILD file without losing anything of the user's.
//
// Gazelle drops the comments of whatever goes from a file. An Editor notes them before any language has run,
// and Finish puts back those that are missing. Gazelle merges once more after that, and calls no language before
// it writes, so Finish also moves the comments that this last merge would drop.
package editor

import (
	"bytes"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// An Editor works on one file.
type Editor struct {
	config *config.Config
	file   *rule.File
	// statements holds the file as it was.
	statements []statement
	// kinds holds the kinds of the rules that it had.
	kinds map[string]bool
	// HasComments is false if the file had no comments, so none can be lost.
	HasComments bool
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

// New notes the comments of a file.
func New(c *config.Config, file *rule.File) *Editor {
	e := &Editor{config: c, file: file, kinds: map[string]bool{}, HasComments: bytes.IndexByte(file.Content, '#') >= 0}
	for _, expr := range file.File.Stmt {
		s := statement{expr: expr}
		if e.HasComments {
			s.comments = commentsIn(expr)
		}
		e.statements = append(e.statements, s)
	}
	for _, r := range file.Rules {
		e.kinds[r.Kind()] = true
	}
	return e
}

// Remove deletes a rule. The attributes that Gazelle didn't write stay, as comments.
func (e *Editor) Remove(r *rule.Rule, wrote func(attr string) bool, reason string) {
	var lines []string
	for _, attr := range slices.Sorted(slices.Values(r.AttrKeys())) {
		if attr != "name" && !wrote(attr) {
			lines = append(lines, strings.Split(attr+" = "+bzl.FormatString(query.Bare(r.Attr(attr))), "\n")...)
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

// RemoveEntry takes a string out of a rule's first argument, and deletes the rule with its last one.
func (e *Editor) RemoveEntry(r *rule.Rule, entry, reason string) {
	list := r.Args()[0].(*bzl.ListExpr)
	list.List = slices.DeleteFunc(list.List, func(item bzl.Expr) bool { return item.(*bzl.StringExpr).Value == entry })
	if e.notes = append(e.notes, fmt.Sprintf("removed %q from %s, since %s", entry, r.Kind(), reason)); len(list.List) == 0 {
		r.Delete()
	}
}

// Insert adds a rule now, ahead of those that Gazelle's merge adds.
func (e *Editor) Insert(r *rule.Rule) {
	r.Insert(e.file)
	e.file.Sync()
}

// Watch records a rule's attributes before Gazelle's merge, so that Report can name those that it removed.
func (e *Editor) Watch(r *rule.Rule, attrs []string) {
	for _, attr := range attrs {
		if value := r.Attr(attr); value != nil {
			e.watched = append(e.watched, attribute{r, attr, strings.Join(strings.Fields(bzl.FormatString(query.Bare(value))), " ")})
		}
	}
}

// Finish is the last change to the file. merges says what Gazelle has still to merge into it.
func (e *Editor) Finish(merges []Merge) {
	e.file.Sync()
	e.removeUnusedLoads()
	leaving := map[bzl.Expr]bool{}
	if e.HasComments {
		for _, m := range merges {
			e.anticipateMerge(m, leaving)
		}
		e.anticipateLoads(leaving)
	}
	e.restoreComments(leaving)
}

// Report says what was removed.
func (e *Editor) Report() {
	for _, a := range e.watched {
		if a.rule.Attr(a.name) == nil {
			e.notes = append(e.notes, fmt.Sprintf("removed %s = %s from %s, since no tag or directive asks for it\n  to set it by hand, mark it # keep", a.name, a.text, a.rule.Name()))
		}
	}
	for _, note := range e.notes {
		log.Printf("%s: %s", e.file.Path, note)
	}
}
