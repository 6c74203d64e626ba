package crdset

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/manifest"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// Run has yq do a job's edits.
func (j Job) Run(yq Program) (all Result, err error) {
	results, err := parallel.Map(j.Tasks, func(t Task) (r Result, err error) {
		err = yq.inScratch(func(s scratch) (err error) {
			r, err = t.run(s)
			return err
		})
		return r, err
	})
	for _, r := range results {
		all.CRDs, all.Used = append(all.CRDs, r.CRDs...), append(all.Used, r.Used...)
	}
	return all, err
}

// A state is a CRD's text between two edits.
type state struct {
	text string
	root *yaml.Node
}

// run starts yq once per expression, as a Makefile does. Joined with |, they would share variables and results.
func (t Task) run(s scratch) (r Result, err error) {
	c := t.CRD
	roots, err := document.ParseYAML(c.From.File, []byte(c.Text))
	if err != nil {
		return r, err
	}
	before := state{c.Text, roots[0]}
	for _, e := range t.Edits {
		var after state
		expression, err := e.guarded(c, s.program.Env)
		if err == nil {
			after, err = s.edit(c.File, before.text, expression)
		}
		if err != nil {
			return r, fmt.Errorf("%s: this edit fails: %s\n  %w", c.File, strings.TrimSpace(e.Expression), err)
		}
		isUsed := !sameValues(before.root, after.root)
		if !isUsed && after.text != before.text && !e.isLayout() {
			// Either the edit is about comments or quotes, or yq has only laid the file out.
			laidOut, err := s.edit(c.File, before.text, ".")
			if err != nil {
				return r, err
			}
			isUsed = after.text != laidOut.text
		}
		if before = after; isUsed {
			r.Used = append(r.Used, e)
		}
	}
	h, _ := headOf(before.root) // edit has checked it
	c.identify(h)
	c.Text = before.text
	r.CRDs = []CRD{c}
	return r, nil
}

// edit returns what yq makes of a text, if that is still one CRD.
func (s scratch) edit(name, text, expression string) (after state, err error) {
	file := s.path(inFolder, name)
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		return after, err
	}
	// As an argument of its own, yq might take the expression for a flag or a file.
	if _, err := s.run("eval", "--inplace", "--expression="+expression, file); err != nil {
		return after, fmt.Errorf("%w\n  correct the expression, which needs no quotes for a shell and no $$ for make; a file that it loads goes in data, and a variable in env", err)
	}
	data, err := document.ReadText(file, "its result")
	if err != nil {
		return after, err
	}
	after.text = manifest.Clean(data)
	roots, err := document.ParseYAML("its result", data)
	if err != nil {
		return after, err
	}
	if len(roots) == 1 && manifest.Field(roots[0], "kind").Value == kind {
		if _, isWhole := headOf(roots[0]); isWhole {
			after.root = roots[0]
			return after, s.checkStable(after.text)
		}
	}
	return after, errors.New("what it leaves is not one whole CRD\n" +
		"  yq replaces the file by the expression's result, so assign or delete, and put a select inside the path, as in (select(.spec.scope == \"Cluster\") | .metadata.labels.a) = \"b\"")
}

// sameValues ignores comments and layout.
func sameValues(a, b *yaml.Node) bool {
	return a.Kind == b.Kind && a.Value == b.Value && a.ShortTag() == b.ShortTag() && slices.EqualFunc(a.Content, b.Content, sameValues)
}
