package judge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/origin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// A spot is a path in a CRD, taken apart.
type spot struct {
	// version is empty for what all versions share.
	version string
	// steps lead through the schema, to the node.
	steps []string
	node  node
	// rest holds the keys below the node.
	rest []string
}

func (c *crd) spotAt(path []string) spot {
	versions := c.versions()
	if len(path) < 3 || path[1] != "versions" {
		return spot{rest: path}
	}
	i, err := strconv.Atoi(path[2])
	if err != nil || i < 0 || i >= len(versions) {
		return spot{rest: path}
	}
	s := spot{version: versions[i].text("name"), node: versions[i].node, rest: path[3:]}
	if len(s.rest) < 2 || s.rest[0] != "schema" {
		return s
	}
	for s.node, s.rest = versions[i].schema, s.rest[2:]; len(s.rest) > 0; {
		if s.rest[0] == "properties" && len(s.rest) > 1 {
			s.steps, s.node, s.rest = append(s.steps, s.rest[1]), s.node.property(s.rest[1]), s.rest[2:]
		} else if s.rest[0] == "items" || s.rest[0] == "additionalProperties" {
			s.steps, s.node, s.rest = append(s.steps, origin.Element), s.node.child(s.rest[0]), s.rest[1:]
		} else {
			break
		}
	}
	return s
}

// field returns a path as in .spec.lines[*].count.
func (s spot) field() (text string) {
	for _, step := range s.steps {
		if step == origin.Element {
			text += "[*]"
		} else {
			text += "." + step
		}
	}
	return text
}

// markers holds a part of the name of the marker that gives each key, where that isn't the key itself.
var markers = map[string]string{
	listType: "listType", listKeys: "listMapKey", mapType: "Type=", rules: "XValidation", embedded: "EmbeddedResource", keepsUnknown: "PreserveUnknownFields",
	"additionalPrinterColumns": "printcolumn", "selectableFields": "selectablefield", "subresources": "subresource:scale", "storage": "storageversion",
	"names": "kubebuilder:resource", "scope": "kubebuilder:resource", "annotations": "kubebuilder:metadata", "labels": "kubebuilder:metadata",
	"deprecationWarning": "deprecatedversion", "default": "default", "group": "+groupName", "name": "+versionName",
}

// markerTexts guesses which marker gave the spot its value, surest guess first. A guess is the texts that the marker's
// line contains.
func (s spot) markerTexts() (guesses [][]string) {
	rest := s.rest
	if s.version == "" && len(rest) > 0 {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return nil
	}
	name := cmp.Or(markers[rest[0]], ":"+rest[0]+"=")
	if items := s.node.list(rest[0]); len(rest) > 1 {
		if i, err := strconv.Atoi(rest[1]); err == nil && i >= 0 && i < len(items) {
			own := cmp.Or(items[i].text("rule"), items[i].text("jsonPath"), document.Get[string](document.Get[[]any](s.node.Object, rest[0])[i]))
			guesses = append(guesses, []string{name, "=" + own + ","}, []string{name, "=" + own})
		}
	}
	return append(guesses, []string{name})
}

// trail returns the Go declarations that lead to a spot, or nil if the CRD has no Go types for it.
func (c *crd) trail(s spot) *origin.Trail {
	if c.graph == nil {
		return nil
	}
	group, kind := c.spec().text("group"), c.spec().child("names").text("kind")
	if s.version != "" {
		return c.graph.Follow(group, s.version, kind, s.steps)
	}
	// Any version's markers may set what all share.
	var first *origin.Trail
	for _, v := range c.versions() {
		t := c.graph.Follow(group, v.text("name"), kind, nil)
		if t != nil && (first == nil || v.has("storage")) {
			first = t
		}
		for _, texts := range s.markerTexts() {
			if t != nil && isMarked(t.Types[0].Decl, texts) {
				return t
			}
		}
	}
	return first
}

func isMarked(d origin.Decl, texts []string) bool {
	_, found := d.Marked(texts...)
	return found
}

// place returns a problem's finding, and false for a warning that the user has silenced, or can do nothing about.
func (c *crd) place(p problem, isFromGo bool) (finding.Finding, bool) {
	s, kind := c.spotAt(p.at), cmp.Or(c.spec().child("names").text("kind"), c.Name)
	inYAML := c.Position(c.doc, document.Pointer("", p.at...))
	t := c.trail(s)
	if t == nil || !isFromGo {
		subject := strings.Join(strings.Fields(kind+" "+s.version+" "+s.field()), " ")
		f := finding.Finding{At: inYAML, Code: p.code, Message: subject + " " + p.says, Remedy: cmp.Or(p.inYAML, p.inGo)}
		if c.isEdited() {
			f.Remedy += "\n  the Go types don't give this, so look at the set's edits and tool"
		}
		return f, !c.Silences(p.code) && (t == nil || !t.Silences(p.code))
	}
	decl, at, isExact := c.culprit(s, t)
	f := finding.Finding{At: at, Code: p.code, Message: cmp.Or(decl.Name, kind) + " " + p.says, Remedy: p.inGo}
	if !isExact {
		f.Message = decl.Name + " leads to " + s.field() + ", which " + p.says
	}
	if c.isEdited() && p.code == "" {
		f.Remedy += "\n  or mend it with an edit: see " + inYAML.String()
	}
	return f, !t.Silences(p.code) && !c.Silences(p.code) && (decl.FirstParty && (isExact || !p.isOwn) || s.version == "")
}

// culprit returns the declaration to name and the line to show. isExact is false if that only leads to the spot.
func (c *crd) culprit(s spot, t *origin.Trail) (decl origin.Decl, at finding.Position, isExact bool) {
	holders := t.Holders(c.graph)
	if len(s.steps) == 0 {
		holders = append(holders, t.Kind.Package)
	}
	for _, texts := range s.markerTexts() {
		for _, d := range holders {
			if at, found := d.Marked(texts...); found && t.IsWhole && (d.FirstParty || !t.Types[0].FirstParty) {
				return d, at, true
			}
		}
	}
	decl = t.Nearest()
	return decl, decl.At, t.IsWhole && slices.ContainsFunc(holders, func(d origin.Decl) bool { return d.At == decl.At })
}
