// Package compare lists what changed between two APIs, and whether each change can break their users.
package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A Level says what a change means for users.
type Level string

// The levels, worst first. Alpha is a break in an alpha version, which is shown but doesn't fail.
const (
	Breaking    Level = "breaking"
	Alpha       Level = "alpha"
	Compatible  Level = "compatible"
	Description Level = "description"
)

// A Place is a field of one version of a kind.
type Place struct {
	Group   string `json:"group,omitempty"`
	Version string `json:"version,omitempty"`
	Kind    string `json:"kind"`
	// Path is as in .spec.lines[*].count, and empty for the kind itself.
	Path string `json:"path,omitempty"`
}

func (p Place) String() string {
	return strings.TrimSpace(strings.Trim(p.Group+"/"+p.Version, "/") + " " + p.Kind + " " + p.Path)
}

// A Change is one difference.
type Change struct {
	Level Level `json:"level"`
	Place
	// What names what changed: a schema keyword, or a word such as "field", "version" or "status subresource".
	What string `json:"what"`
	// Old and New are JSON, and empty where there is no value.
	Old     json.RawMessage `json:"old,omitempty"`
	New     json.RawMessage `json:"new,omitempty"`
	Message string          `json:"message"`
	// Shared names the definition that changed, if it isn't the kind's own. Place is then one of its uses.
	Shared string `json:"sharedType,omitempty"`
	// Also holds the other copies of a type that a CRD writes out at each use.
	Also []Place `json:"also,omitempty"`
}

// A visit is a pair of schemas that stand at one place.
type visit struct {
	old, new *api.Schema
	at       Place
	shared   string
}

type comparer struct {
	changes []*Change
	seen    map[[2]*api.Schema]bool
	queue   []visit
	// copies finds an earlier change to a field with the same name and description.
	copies map[string]*Change
}

// APIs compares two APIs.
func APIs(before, after *api.API) Report {
	c := &comparer{seen: map[[2]*api.Schema]bool{}, copies: map[string]*Change{}}
	oldTypes, newTypes := newIndex(before), newIndex(after)
	// Stable versions go first, so that a type that they share with an alpha version is judged as theirs.
	for _, alpha := range []bool{false, true} {
		for _, t := range oldTypes.roots {
			if t.IsAlpha() == alpha {
				c.root(t, newTypes)
			}
		}
		// Breadth first, so that a shared type is reported at a short path.
		for ; len(c.queue) > 0; c.queue = c.queue[1:] {
			c.schema(c.queue[0])
		}
	}
	for _, t := range newTypes.roots {
		if oldTypes.match(t) == nil && !t.IsList() {
			c.add(visit{at: placeOf(t)}, Compatible, oldTypes.noun(t), nil, t.Name, "the %s is new", oldTypes.noun(t))
		}
	}
	c.operations(before.Operations, after.Operations)
	return newReport(c.changes)
}

// An index finds a type of one API in another.
type index struct {
	// roots holds the kinds, and the definitions that no kind leads to.
	roots        []*api.Type
	byID, byName map[string]*api.Type
	kinds        map[[2]string]bool
}

func newIndex(a *api.API) index {
	x, reached := index{byID: map[string]*api.Type{}, byName: map[string]*api.Type{}, kinds: map[[2]string]bool{}}, api.Reached(a.Kinds())
	for _, t := range a.Types {
		if x.byID[t.ID()], x.kinds[[2]string{t.Group, t.Name}] = t, true; t.Schema.Name != "" {
			x.byName[t.Schema.Name] = t
		}
		if t.IsKind || !reached[t.Schema] {
			x.roots = append(x.roots, t)
		}
	}
	return x
}

func (x index) match(t *api.Type) *api.Type {
	if named := x.byName[t.Schema.Name]; named != nil && (!t.Declared || !named.Declared) {
		return named
	}
	return x.byID[t.ID()]
}

// noun says what this API lacks, given a type that it has no match for: a "type", a whole "kind", or a "version" of one.
func (x index) noun(t *api.Type) string {
	switch {
	case !t.IsKind:
		return "type"
	case x.kinds[[2]string{t.Group, t.Name}]:
		return "version"
	}
	return "kind"
}

func placeOf(t *api.Type) Place { return Place{Group: t.Group, Version: t.Version, Kind: t.Name} }

func (c *comparer) root(t *api.Type, after index) {
	v, match := visit{at: placeOf(t)}, after.match(t)
	switch {
	case match == nil && t.IsList():
	case match == nil && after.noun(t) == "version":
		c.add(v, Breaking, "version", t.Name, nil, "the version is no longer served")
	case match == nil:
		c.add(v, Breaking, after.noun(t), t.Name, nil, "the %s was removed", after.noun(t))
	default:
		if t.Resource != nil && match.Resource != nil {
			c.resource(v, t.Resource, match.Resource)
		}
		c.enqueue(v, t.Schema, match.Schema, "")
	}
}

func (c *comparer) resource(v visit, before, after *api.Resource) {
	c.changed(v, Breaking, "scope", before.Scope, after.Scope)
	c.changed(v, Breaking, "plural", before.Plural, after.Plural)
	if after.Storage && !before.Storage {
		c.add(v, Compatible, "storage", false, true, "this version is now the stored one")
	}
	c.changed(v, Compatible, "deprecated", before.Deprecated, after.Deprecated)
	for _, name := range []string{"scale", "status"} {
		// With a status subresource, an ordinary update no longer writes the status.
		c.changed(v, breaksIf(name == "status" || before.Subresources[name] != nil), name+" subresource", before.Subresources[name], after.Subresources[name])
	}
}

func (c *comparer) operations(before, after []string) {
	for _, operation := range before {
		if _, kept := slices.BinarySearch(after, operation); !kept {
			version := regexp.MustCompile(`\bv\d+alpha\d*\b`).FindString(operation)
			c.add(visit{at: Place{Version: version, Kind: operation}}, Breaking, "operation", operation, nil, "the operation was removed")
		}
	}
	for _, operation := range after {
		if _, had := slices.BinarySearch(before, operation); !had {
			c.add(visit{at: Place{Kind: operation}}, Compatible, "operation", nil, operation, "the operation is new")
		}
	}
}

func (v visit) below(step string) visit {
	v.at.Path += step
	return v
}

func (c *comparer) enqueue(v visit, before, after *api.Schema, step string) {
	if pair := [2]*api.Schema{before, after}; !c.seen[pair] {
		v.old, v.new = before, after
		c.seen[pair], c.queue = true, append(c.queue, v.below(step))
	}
}

func breaksIf(condition bool) Level {
	if condition {
		return Breaking
	}
	return Compatible
}

func raw(value any) json.RawMessage {
	if value == nil {
		return nil
	}
	return json.RawMessage(api.JSON(value))
}

func (c *comparer) add(v visit, level Level, what string, before, after any, format string, args ...any) {
	if level == Breaking && strings.Contains(v.at.Version, "alpha") {
		level = Alpha
	}
	change := &Change{Level: level, Place: v.at, What: what, Old: raw(before), New: raw(after), Message: fmt.Sprintf(format, args...), Shared: v.shared}
	if field := cmp.Or(v.old, v.new); field != nil && v.shared == "" && v.at.Path != "" && field.Text("description") != "" {
		key := fmt.Sprintf("%s %q %q %s %q %q", level, v.at.Path[strings.LastIndex(v.at.Path, ".")+1:], field.Text("description"), what, change.Old, change.New)
		if first := c.copies[key]; first != nil {
			first.Also = append(first.Also, v.at)
			return
		}
		c.copies[key] = change
	}
	c.changes = append(c.changes, change)
}

// changed adds a change if two values differ.
func (c *comparer) changed(v visit, level Level, what string, before, after any, note ...string) {
	if reflect.DeepEqual(before, after) || api.JSON(before) == api.JSON(after) {
		return
	}
	message := fmt.Sprintf("%s changed from %s to %s", what, api.JSON(before), api.JSON(after))
	if before == nil {
		message = fmt.Sprintf("%s %s is new", what, api.JSON(after))
	} else if after == nil {
		message = fmt.Sprintf("%s %s was removed", what, api.JSON(before))
	}
	c.add(v, level, what, before, after, "%s", strings.Join(append([]string{message}, note...), "; "))
}
