package cel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

var escapes = strings.NewReplacer("__underscores__", "__", "__dot__", ".", "__dash__", "-", "__slash__", "/", "__", "")

// FieldName returns the JSON name of a field, given what a rule calls it.
func FieldName(escaped string) string { return escapes.Replace(escaped) }

// maxSize bounds the memory that a Prover keeps. Past it, nothing more is proved.
const maxSize = 1_000_000

// A Prover finds the new rules that no old object can fail. Its zero value is ready.
type Prover struct {
	shapes map[*api.Schema]shape
	// held holds the old rules, which are true of an old object.
	held map[Sum]bool
	// steps is what is left for the rule in hand. Nested macros on lists multiply the work.
	steps int
	// size is the total weight of shapes, which maxSize bounds.
	size int
}

// Holds reports whether a rule is true of every value that an old schema, with its rules, accepted. Such a value lacks
// the fields and the enum values that only the new schema has. Where it can't tell, the answer is no.
func (p *Prover) Holds(rule string, hasOptionalOldSelf bool, before, after *api.Schema, held map[Sum]bool) bool {
	e := parse(rule)
	if e == nil || p.size > maxSize {
		return false
	} else if p.shapes == nil {
		p.shapes = map[*api.Schema]shape{}
	}
	p.held, p.steps = held, 20*len(rule)
	self, oldSelf := p.at(before, after, "self"), p.at(before, after, "oldSelf")
	if hasOptionalOldSelf {
		oldSelf, p.held = unknown, nil
	}
	return p.eval(e, &facts{name: "self", value: self, outer: &facts{name: "oldSelf", value: oldSelf}}).isSurely(true)
}

// facts is a list of what is known at some point of a rule. Each entry is a variable, or else the path of a field that is there.
type facts struct {
	name  string
	value value
	path  string
	outer *facts
}

func (f *facts) has(path string) bool {
	for ; f != nil; f = f.outer {
		if f.path == path {
			return true
		}
	}
	return false
}

// given adds the fields that are there if a condition has some outcome.
func (p *Prover) given(e *expression, truth bool, known *facts) *facts {
	switch p.steps--; {
	case p.steps < 0:
	case e.op == "unary !":
		return p.given(e.args[0], !truth, known)
	case e.op == "&&" && truth, e.op == "||" && !truth:
		return p.given(e.args[1], truth, p.given(e.args[0], truth, known))
	case truth && e.op == function && e.text == "has" && len(e.args) == 1 && e.args[0].op == field:
		if owner := p.eval(e.args[0].args[0], known); owner.place != nil {
			return &facts{path: owner.place.path + "." + e.args[0].text, outer: known}
		}
	}
	return known
}

func (p *Prover) eval(e *expression, known *facts) value {
	if p.steps--; p.steps < 0 {
		return unknown
	} else if p.held[e.sum] {
		return constant(true)
	}
	switch e.op {
	case text:
		return constant(e.text)
	case literal:
		if n, err := strconv.ParseInt(e.text, 10, 32); err == nil {
			return constant(n)
		}
		return value{}
	case name:
		return variable(e.text, known)
	case field:
		isThere, content := p.fieldOf(p.eval(e.args[0], known), e.text, known)
		return content.failingIf(!isThere.isSurely(true))
	case list:
		v := value{items: []value{}}
		for _, arg := range e.args {
			v.items = append(v.items, p.eval(arg, known))
			v = v.failingIf(v.items[len(v.items)-1].mayFail)
		}
		return v
	case "unary !":
		return apply("==", p.eval(e.args[0], known), constant(false))
	case "&&", "||":
		return p.logic(e, e.op == "||", known)
	case "?":
		return p.choice(e, known)
	case "in":
		return p.membership(p.eval(e.args[0], known), p.eval(e.args[1], known))
	case "==", "!=", "<", "<=", ">", ">=", "+":
		left, right := p.eval(e.args[0], known), p.eval(e.args[1], known)
		p.steps -= len(left.options) * len(right.options) / 16
		return apply(e.op, left, right)
	case function, method:
		return p.call(e, known)
	}
	return unknown
}

func variable(name string, known *facts) value {
	for ; known != nil; known = known.outer {
		if known.name == name {
			return known.value
		}
	}
	if name == "true" || name == "false" {
		return constant(name == "true")
	}
	return unknown
}

// logic is && and ||. In CEL, a side that decides the result hides an error of the other.
func (p *Prover) logic(e *expression, decides bool, known *facts) value {
	left := p.eval(e.args[0], known)
	if left.isSurely(decides) {
		return left
	} else if !left.mayFail {
		known = p.given(e.args[0], !decides, known)
	}
	right := p.eval(e.args[1], known)
	if right.isSurely(decides) || left.isSurely(!decides) {
		return right
	} else if right.isSurely(!decides) {
		return left
	}
	return either.failingIf(left.mayFail || right.mayFail)
}

func (p *Prover) choice(e *expression, known *facts) value {
	condition := p.eval(e.args[0], known)
	var branches []value
	for i, truth := range []bool{true, false} {
		if condition.mayBe(truth) {
			branches = append(branches, p.eval(e.args[1+i], p.given(e.args[0], truth, known)))
		}
	}
	if branches == nil {
		return unknown
	}
	return branches[0].or(branches[len(branches)-1]).failingIf(condition.mayFail)
}

// apply is a comparison, or +.
func apply(op string, left, right value) value {
	result, otherwise := value{mayFail: left.mayFail || right.mayFail}, either.failingIf(left.mayFail || right.mayFail)
	if op == "+" {
		otherwise = unknown // it may overflow
	}
	if left.options == nil || right.options == nil {
		return otherwise
	}
	for _, x := range left.options {
		for _, y := range right.options {
			a, isInt := x.(int64)
			b, areInts := y.(int64)
			switch order := cmp.Compare(a, b); {
			case op == "==" || op == "!=":
				result.options = with(result.options, (x == y) == (op == "=="))
			case !isInt || !areInts || len(result.options) >= maxOptions:
				return otherwise
			case op == "+":
				result.options = with(result.options, a+b)
			default:
				result.options = with(result.options, order < 0 && op[0] == '<' || order > 0 && op[0] == '>' || order == 0 && len(op) == 2)
			}
		}
	}
	return result
}

func (p *Prover) membership(item, container value) value {
	items := container.items
	if container.place != nil && p.shapeOf(container.place.old).Items != nil {
		// The list may be empty, or have any number of these.
		if found := apply("==", item, p.itemOf(container, "")); !found.isSurely(false) {
			return either.failingIf(found.mayFail || container.mayFail)
		}
		items = []value{}
	}
	if items == nil {
		return unknown
	}
	var options []any
	for _, candidate := range items {
		if len(candidate.options) != 1 || item.options == nil {
			return either.failingIf(item.mayFail || container.mayFail)
		}
		options = append(options, candidate.options[0])
	}
	result := constant(false)
	for i, option := range item.options {
		if found := constant(slices.Contains(options, option)); i == 0 {
			result = found
		} else {
			result = result.or(found)
		}
	}
	return result.failingIf(item.mayFail || container.mayFail)
}
