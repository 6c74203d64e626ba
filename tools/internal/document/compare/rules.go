package compare

import (
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/cel"
)

// conditions returns the CEL rules without their messages and the like, which don't change what is accepted. A rule
// that has nothing else is its text.
func conditions(s *api.Schema) (rules []any) {
	for _, entry := range s.List(api.Rules) {
		if rule := api.Without(entry.(document.Object), "message", "messageExpression", "reason", "fieldPath"); len(rule) == 1 && rule["rule"] != nil {
			rules = append(rules, rule["rule"])
		} else {
			rules = append(rules, rule)
		}
	}
	return rules
}

// A meaning is the same for all spellings of a condition.
type meaning struct {
	sum cel.Sum
	// options holds its other keys as JSON, unless they are as if absent.
	options string
}

func textOf(condition any) string {
	if text, ok := condition.(string); ok {
		return text
	}
	return document.Get[string](condition, "rule")
}

func meaningOf(condition any) meaning {
	m := meaning{sum: cel.SumOf(textOf(condition))}
	if options := api.JSON(api.Without(document.Get[document.Object](condition), "rule")); options != "{}" && options != `{"optionalOldSelf":false}` {
		m.options = options
	}
	return m
}

func meanings(conditions []any) map[meaning]bool {
	all := map[meaning]bool{}
	for _, condition := range conditions {
		all[meaningOf(condition)] = true
	}
	return all
}

// proof returns a test of whether a condition holds of all that an old schema accepted.
func (c *comparer) proof(before, after *api.Schema) func(condition any) bool {
	held := map[cel.Sum]bool{}
	for m := range meanings(conditions(before)) {
		held[m.sum] = held[m.sum] || m.options == ""
	}
	return func(condition any) bool {
		return c.prover.Holds(textOf(condition), meaningOf(condition).options != "", before, after, held)
	}
}

func (c *comparer) rules(v visit) {
	before, after := conditions(v.old), conditions(v.new)
	gone, added := missing(before, after), missing(after, before)
	if gone == nil && added == nil {
		c.changed(v, always(Description), api.Rules, v.old.Keywords[api.Rules], v.new.Keywords[api.Rules])
		return
	}
	had, has, holds := meanings(before), meanings(after), c.proof(v.old, v.new)
	if own := holds; v.stored != nil {
		// An old object may have been written through the stored version, with fields that this one lacked.
		ofStored := c.proof(v.stored, v.new)
		holds = func(rule any) bool { return own(rule) && ofStored(rule) }
	}
	judge := func(old, rule any) {
		switch m := meaningOf(rule); {
		case had[m] && (old == nil || has[meaningOf(old)]):
			c.add(v, always(Description), "CEL rule", old, rule, "CEL rule %s is only spelt another way", api.JSON(rule))
		case !holds(rule):
			c.changed(v, condition(old, rule), "CEL rule", old, rule)
		case old == nil:
			c.changed(v, always(Compatible), "CEL rule", old, rule, "all that was valid passes it")
		default:
			c.changed(v, looser, "CEL rule", old, rule, "all that was valid passes it")
		}
	}
	if len(gone) == 1 && len(added) == 1 {
		judge(gone[0], added[0])
		return
	}
	for _, rule := range gone {
		if !has[meaningOf(rule)] {
			c.changed(v, looser, "CEL rule", rule, nil)
		}
	}
	for _, rule := range added {
		judge(nil, rule)
	}
	if added == nil && len(had) == len(has) {
		c.changed(v, always(Description), api.Rules, v.old.Keywords[api.Rules], v.new.Keywords[api.Rules])
	}
}
