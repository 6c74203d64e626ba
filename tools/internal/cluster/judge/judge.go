// Package judge finds what an API server refuses in a CRD, and what it takes but then misbehaves with.
//
// Our own checks find the common refusals, and only those that every server makes. If the user has tools/server, its
// answer overrides ours. A problem is found in the CRD's YAML, and then placed at the Go field or marker that it comes
// from.
package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/origin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/server"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/crdset"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// A Generated is what one run of controller-gen wrote, with the Go that it read.
type Generated struct {
	CRDs  []crdset.CRD
	Graph *origin.Graph
}

// A Judge has what is known besides the CRDs.
type Judge struct {
	// Server is the path of tools/server, if the user has that.
	Server    string
	Generated []Generated
}

// A Verdict is a judge's findings. Levels apply only to the warnings.
type Verdict struct {
	Errors, Warnings finding.List
	// Refused says for each CRD whether the server refuses to create it.
	Refused []bool
}

// A problem is a finding that has no place yet.
type problem struct {
	// code is empty for what the server refuses.
	code string
	// at is the path in the CRD of the value that is wrong.
	at []string
	// says follows the name of the field or kind.
	says string
	// inGo is the remedy in terms of Go and markers, and inYAML that for a CRD from elsewhere.
	inGo, inYAML string
	// isOwn limits a warning to the declarations that the user can edit.
	isOwn bool
}

func (p problem) isRefusal() bool { return p.code == "" }

func (p problem) is(other problem) bool {
	return p.code == other.code && p.says == other.says && slices.Equal(p.at, other.at)
}

// A crd is a CRD that is being judged.
type crd struct {
	crdset.CRD
	doc *document.Base
	// graph is nil, and source empty, for a CRD from elsewhere. source is the text that controller-gen wrote.
	graph  *origin.Graph
	source string

	problems []problem
	// valid remembers the verdicts on small schemas and values, which a large CRD repeats.
	valid map[string]string
}

func (c *crd) refuse(at []string, inGo, inYAML, format string, args ...any) {
	c.problems = append(c.problems, problem{at: at, says: fmt.Sprintf(format, args...) + ", so the server refuses the CRD", inGo: inGo, inYAML: inYAML})
}

func (c *crd) warn(p problem) { c.problems = append(c.problems, p) }

// CRDs judges each CRD by itself, and finds the names that clash between them.
func (j Judge) CRDs(crds []crdset.CRD) (v Verdict, err error) {
	judged, err := j.examine(crds)
	if err != nil {
		return v, err
	}
	// If an edited CRD had a problem before the edit, the Go types are to blame. Otherwise the edit is.
	var sources []crdset.CRD
	for _, c := range judged {
		if c.isEdited() && c.problems != nil {
			sources = append(sources, crdset.CRD{Name: c.Name, Text: c.source})
		}
	}
	before, err := j.examine(sources)
	for _, g := range j.Generated {
		lost, err := g.overwritten()
		if err != nil {
			return v, err
		}
		v.Errors, v.Warnings = append(v.Errors, lost...), append(v.Warnings, g.Graph.Warnings...)
	}
	taken := names{}
	for _, c := range judged {
		i := slices.IndexFunc(before, func(source *crd) bool { return source.Name == c.Name })
		v.Refused = append(v.Refused, slices.ContainsFunc(c.problems, problem.isRefusal))
		for _, p := range taken.claim(c) {
			f, _ := c.place(p, true)
			v.Errors = append(v.Errors, f)
		}
		for _, p := range c.problems {
			f, isShown := c.place(p, i < 0 || slices.ContainsFunc(before[i].problems, p.is))
			if p.isRefusal() {
				v.Errors = append(v.Errors, f)
			} else if isShown {
				v.Warnings = append(v.Warnings, f)
			}
		}
	}
	return v, err
}

func (c *crd) isEdited() bool { return c.source != "" && c.source != c.Text }

func (j Judge) examine(crds []crdset.CRD) ([]*crd, error) {
	if len(crds) == 0 {
		return nil, nil
	}
	var answer server.Answer
	asked := make(chan error, 1)
	go func() {
		var err error
		if j.Server != "" {
			answer, err = server.Ask(j.Server, crdset.Texts(crds), nil)
		}
		asked <- err
	}()
	judged, err := parallel.Map(crds, j.examineAlone)
	if failure := <-asked; err != nil || failure != nil {
		return nil, cmp.Or(err, failure)
	}
	for i, refusals := range answer.CRDs {
		judged[i].deferTo(refusals)
	}
	return judged, nil
}

// examineAlone makes our own checks.
func (j Judge) examineAlone(text crdset.CRD) (c *crd, err error) {
	c = &crd{CRD: text, valid: map[string]string{}}
	if c.doc, err = text.Parse(); err != nil {
		return nil, err
	}
	c.Name = document.Get[string](c.doc.Root, "metadata", "name")
	for _, g := range j.Generated {
		if i := slices.IndexFunc(g.CRDs, func(other crdset.CRD) bool { return other.Name == c.Name }); i >= 0 && c.source != c.Text {
			c.graph, c.source = g.Graph, g.CRDs[i].Text
		}
	}
	c.checkNames()
	c.checkSize()
	c.checkStorage()
	for _, v := range c.versions() {
		c.checkPaths(v)
		v.schema.walk(func(n node) {
			c.checkStructure(n)
			c.checkList(n)
			c.checkDefault(n)
			c.checkMetadata(n)
			c.checkRules(n, j.Server != "")
		})
	}
	return c, nil
}
