package compare

import (
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// uses is a set of the ways in which something is used, which decide what a change to it means.
type uses uint8

// Each use in a response is the bit after the same use in a request. A kind counts as a request, since clients write it.
const (
	inRequest uses = 1 << iota
	inResponse
	inAlphaRequest
	inAlphaResponse
	// inUnserved is a version that is neither served nor stored.
	inUnserved

	requests  = inRequest | inAlphaRequest
	responses = inResponse | inAlphaResponse
)

func (u uses) asResponse() uses { return u&^requests | u&requests<<1 }

func (u uses) asRequest() uses { return u&^responses | u&responses>>1 }

// through returns the uses of a field, given those of its owner.
func (u uses) through(field *api.Schema) uses {
	switch {
	case field == nil:
	case field.IsCustom:
		return u.asRequest() // so that a CRD and its document get one verdict
	case field.Keywords["readOnly"] == true:
		return u.asResponse()
	case field.Keywords["writeOnly"] == true:
		return u.asRequest()
	}
	return u
}

// within returns the uses of a field's value. Validators disagree on whether readOnly and writeOnly reach into a value's parts.
func (u uses) within(field *api.Schema) uses {
	if field != nil && !field.IsCustom && (field.Ref != nil || field.Items != nil || field.Values != nil || len(field.Properties)+len(field.Parts) > 0) {
		return u | u.through(field)
	}
	return u.through(field)
}

// level returns the worst that a verdict means for any of the uses.
func (u uses) level(v verdict) Level {
	worst := same
	for i, level := range []Level{v.request, v.response, v.request, v.response, v.request} {
		use := uses(1) << i
		if level == Breaking && use == inUnserved {
			level = Look
		} else if level == Breaking && use >= inAlphaRequest {
			level = Alpha
		}
		if u&use != 0 && slices.Index(levels, level) < slices.Index(levels, worst) {
			worst = level
		}
	}
	return worst
}

// A pair is two things that are compared. Two schemas are compared once, however many places lead to them, so their
// uses are known only when all is compared.
type pair struct {
	uses  uses
	below []edge
}

// An edge leads to the pair of a field, or of whatever else stands below a pair.
type edge struct {
	to    *pair
	field *api.Schema
	// isExclusive is true for a choice of oneOf. If that is looser, a request may now match two.
	isExclusive bool
}

// use adds uses to a pair, and to all below it.
func (p *pair) use(u uses) {
	p.uses |= u
	for todo := []*pair{p}; len(todo) > 0; todo = todo[1:] {
		for _, e := range todo[0].below {
			more := todo[0].uses.within(e.field)
			if e.isExclusive {
				more |= more.asResponse()
			}
			if more&^e.to.uses != 0 {
				e.to.uses, todo = e.to.uses|more, append(todo, e.to)
			}
		}
	}
}
