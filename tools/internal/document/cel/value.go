package cel

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A value is all that an expression may give, over all old objects.
type value struct {
	// options holds the bools, strings and int64s that it can be. It is nil if there may be others.
	options []any
	mayFail bool
	// place is set for a part of the object.
	place *place
	// items is set for a list that the rule writes out, and sizes for one that it has filtered.
	items []value
	sizes []any
}

// maxOptions bounds the work of an operator on two values.
const maxOptions = 64

var (
	unknown = value{mayFail: true}
	either  = value{options: []any{false, true}}
)

func constant(option any) value { return value{options: []any{option}} }

func (v value) failingIf(condition bool) value {
	v.mayFail = v.mayFail || condition
	return v
}

func (v value) mayBe(truth bool) bool {
	return v.options == nil || slices.Contains(v.options, any(truth))
}

func (v value) isSurely(truth bool) bool {
	return !v.mayFail && len(v.options) == 1 && v.options[0] == any(truth)
}

func with(options []any, more ...any) []any {
	for _, option := range more {
		if !slices.Contains(options, option) {
			options = append(slices.Clip(options), option)
		}
	}
	return options
}

// or is the value that may be either of two.
func (v value) or(other value) value {
	if v.options == nil || other.options == nil || len(v.options)+len(other.options) > maxOptions {
		return value{mayFail: v.mayFail || other.mayFail}
	}
	return value{options: with(v.options, other.options...), mayFail: v.mayFail || other.mayFail}
}

// A place is a part of an object, with its schema before and after.
type place struct {
	old, new *api.Schema
	// path is as the rule writes it.
	path string
}

// A shape is what the prover needs of a schema. It is worked out once, since many rules can read one schema.
type shape struct {
	*api.Schema
	required map[any]bool
}

func (p *Prover) shapeOf(s *api.Schema) shape {
	if p.shapes[s].Schema == nil {
		merged := shape{s.Merged(), map[any]bool{}}
		for _, name := range merged.List("required") {
			merged.required[name] = true
		}
		p.shapes[s], p.size = merged, p.size+merged.Weight+len(merged.Properties)
	}
	return p.shapes[s]
}

// optionsOf returns nil unless each value is one that a rule can be compared with.
func optionsOf(values ...any) (options []any) {
	for _, v := range values {
		if number, ok := v.(json.Number); ok {
			n, err := strconv.ParseInt(string(number), 10, 32)
			if v = n; err != nil {
				return nil
			}
		}
		switch v.(type) {
		case bool, string, int64:
			options = append(options, v)
		default:
			return nil
		}
	}
	return options
}

// isPlain is false where the rule sees another type than the JSON has, or any of several.
func (s shape) isPlain() bool {
	return s.Text("type") == "boolean" || s.Text("type") == "integer" || s.Text("type") == "string" && s.Text("format") == ""
}

func (p *Prover) at(before, after *api.Schema, path string) value {
	if before == nil || after == nil {
		return unknown
	}
	old := p.shapeOf(before)
	v := value{place: &place{before, after, path}, mayFail: old.Keywords["nullable"] == true || old.Text("type") == "" || old.Text("format") == "int-or-string"}
	if enum := old.List("enum"); old.isPlain() && len(enum) <= maxOptions {
		v.options = optionsOf(enum...)
	}
	return v
}

// fieldOf returns whether a field is there, and its value if it is.
func (p *Prover) fieldOf(owner value, name string, known *facts) (isThere, content value) {
	if owner.place == nil {
		return unknown, unknown
	}
	old, now, path := p.shapeOf(owner.place.old), p.shapeOf(owner.place.new), owner.place.path+"."+name
	name = FieldName(name)
	before, after := old.Properties[name], now.Properties[name]
	switch {
	case after == nil || after.IsBuiltIn || before == nil && old.MayHaveAny():
		return unknown, unknown
	case before == nil && p.shapeOf(after).Keywords["default"] == nil:
		return constant(false).failingIf(owner.mayFail), unknown
	case before == nil && (!after.IsCustom || !p.shapeOf(after).isPlain()):
		return unknown, unknown
	case before == nil:
		return constant(true).failingIf(owner.mayFail), value{options: optionsOf(p.shapeOf(after).Keywords["default"])}
	}
	isThere, content = either, p.at(before, after, path)
	if known.has(path) || !content.mayFail && (old.required[name] || before.IsCustom && before.Keywords["default"] != nil && after.Keywords["default"] != nil) {
		isThere = constant(true)
	}
	return isThere.failingIf(owner.mayFail), content
}
