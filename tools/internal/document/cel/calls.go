package cel

import (
	"slices"
	"strconv"
)

func (p *Prover) call(e *expression, known *facts) value {
	if len(e.args) == 0 {
		return unknown
	}
	switch subject := e.args[0]; {
	case e.text == "has" && subject.op == field, e.text == "hasValue" && isOptional(subject):
		isThere, _ := p.selection(subject, known)
		return isThere
	case e.text == "orValue" && isOptional(subject) && len(e.args) == 2:
		isThere, content := p.selection(subject, known)
		otherwise := p.eval(e.args[1], known)
		if isThere.isSurely(false) {
			return otherwise
		}
		return content.or(otherwise).failingIf(isThere.mayFail)
	case e.text == "size" && len(e.args) == 1:
		v := p.eval(subject, known)
		if v.items != nil {
			v.sizes = []any{int64(len(v.items))}
		}
		return value{options: v.sizes, mayFail: v.mayFail}
	case e.op == method && len(e.args) == 3 && e.args[1].op == name && slices.Contains([]string{"all", "exists", "exists_one", "filter"}, e.text):
		return p.macro(e, known)
	}
	return unknown
}

// isOptional is true from a .? on, for the rest of a chain of fields.
func isOptional(e *expression) bool {
	for e.op == field {
		e = e.args[0]
	}
	return e.op == optionalField
}

// selection returns whether the last field of a chain is there, and its value if it is.
func (p *Prover) selection(e *expression, known *facts) (isThere, content value) {
	if p.steps--; p.steps < 0 {
		return unknown, unknown
	} else if !isOptional(e.args[0]) {
		return p.fieldOf(p.eval(e.args[0], known), e.text, known)
	}
	hasOwner, owner := p.selection(e.args[0], known)
	if hasOwner.isSurely(false) {
		return hasOwner, unknown
	}
	isThere, content = p.fieldOf(owner, e.text, known)
	if !hasOwner.isSurely(true) {
		isThere = isThere.or(constant(false)).failingIf(hasOwner.mayFail)
	}
	return isThere, content
}

// itemOf returns what a macro's variable stands for: an item of a list, or a key of a map.
func (p *Prover) itemOf(container value, path string) value {
	if container.place == nil {
		return unknown
	} else if old := p.shapeOf(container.place.old); old.Values == nil {
		return p.at(old.Items, p.shapeOf(container.place.new).Items, path)
	}
	return value{}
}

// macro is all, exists, exists_one and filter.
func (p *Prover) macro(e *expression, known *facts) value {
	container, variable := p.eval(e.args[0], known), e.args[1].text
	if variable == "self" || variable == "oldSelf" {
		return unknown // the old rules would mean something else in there
	}
	test := func(item value) value {
		return p.eval(e.args[2], &facts{name: variable, value: item, outer: known})
	}
	// passing counts the items that the test is true of, and failing the others.
	passing, failing := constant(int64(0)), constant(int64(0))
	if container.items == nil {
		// The number of steps left makes the path unique, so that two variables of one name aren't confused.
		outcome := test(p.itemOf(container, variable+strconv.Itoa(p.steps)))
		if outcome.mayBe(true) {
			passing = value{}
		}
		if outcome.mayBe(false) {
			failing = value{}
		}
		container = container.failingIf(outcome.mayFail)
	}
	for _, item := range container.items {
		outcome := test(item)
		passing, failing, container = apply("+", passing, count(outcome, true)), apply("+", failing, count(outcome, false)), container.failingIf(outcome.mayFail)
	}
	switch e.text {
	case "all":
		return apply("==", failing, constant(int64(0))).failingIf(container.mayFail)
	case "exists":
		return apply(">", passing, constant(int64(0))).failingIf(container.mayFail)
	case "exists_one":
		return apply("==", passing, constant(int64(1))).failingIf(container.mayFail)
	}
	return value{sizes: passing.options, mayFail: container.mayFail}
}

// count is 1 where a condition has some outcome, and otherwise 0.
func count(condition value, truth bool) (v value) {
	if condition.mayBe(truth) {
		v.options = append(v.options, int64(1))
	}
	if condition.mayBe(!truth) {
		v.options = append(v.options, int64(0))
	}
	return v
}
