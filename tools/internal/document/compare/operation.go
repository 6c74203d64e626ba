package compare

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

var alphaPath = regexp.MustCompile(`\bv\d+alpha\d*\b`)

// part returns a visit to a place in an operation. Its uses are those of a request, since what is said of it is already
// judged for its direction.
func part(o *api.Operation, path string) visit {
	return visitTo(Place{Kind: o.String(), Path: path}, servedUses(alphaPath.MatchString(o.Path)))
}

// operations compares the operations of both sides. became maps each old document to the new one that it is compared with.
func (c *comparer) operations(before, after []*api.Operation, became map[*api.Document]*api.Document) {
	// Two paths of a document may differ only in their parameters' names, so the path tells such copies apart.
	where := func(o *api.Operation) string { return o.Document.File + "/" + strings.ReplaceAll(o.Path, "/", " ") }
	old, now := group(before, (*api.Operation).Route, where), group(after, (*api.Operation).Route, where)
	for _, route := range keysOf(old, now) {
		switch {
		case now[route] == nil:
			for _, o := range old[route].all {
				c.add(part(o, ""), always(Breaking), "operation", o.String(), nil, "the operation was removed")
			}
		case old[route] == nil:
			for _, o := range now[route].all {
				c.add(part(o, ""), always(Compatible), "operation", nil, o.String(), "the operation is new")
			}
		default:
			for _, p := range pairCopies(old[route], now[route], false) {
				c.address(part(p[0], ""), p[0], p[1], became[p[0].Document] != p[1].Document)
				c.operation(p[0], p[1])
			}
			if x, y := len(old[route].all), len(now[route].all); x != y {
				c.add(part(old[route].all[0], ""), always(Look), "copies", x, y, "the definitions of the operation went from %d to %d", x, y)
			}
		}
	}
}

var operationRules = rules{
	"operationId": unlessNew(Breaking), // SDKs name their methods after it
	"deprecated":  implying(false, is(Compatible)), "tags": is(Description), "security": security,
	"schemes": nil, "servers": nil, "consumes": nil, "produces": nil,
}

func (c *comparer) operation(before, after *api.Operation) {
	v := part(before, "")
	if hasSwapped(before.Names(), after.Names()) {
		c.add(v, always(Breaking), "operation", before.String(), nil, "its path parameters have changed places, in %s", after.Path)
	} else if before.Path != after.Path {
		c.add(v, always(same), "operation", before.String(), nil, "a path parameter was renamed")
	}
	c.object(v, "", before.Keywords, after.Keywords, operationRules)
	c.object(v, "the path's ", before.PathKeywords, after.PathKeywords, rules{"servers": nil})
	// An operation has these only if no message has taken them as its media types.
	for _, key := range []string{"consumes", "produces"} {
		if before.Keywords[key] != nil && after.Keywords[key] != nil {
			offers(c, v, key, before.Keywords[key], after.Keywords[key])
		}
	}
	for _, key := range keysOf(before.Parameters, after.Parameters) {
		p := cmp.Or(before.Parameters[key], after.Parameters[key])
		c.parameter(part(before, p.In+" parameter "+p.Name), false, before.Parameters[key], after.Parameters[key])
	}
	c.body(part(before, "body"), before.Body, after.Body)
	for _, status := range keysOf(before.Responses, after.Responses) {
		c.response(before, status, before.Responses[status], after.Responses[status])
	}
}

// hasSwapped reports whether a name now stands in another position.
func hasSwapped(before, after []string) bool {
	had := map[string]bool{}
	for _, name := range before {
		had[name] = true
	}
	for i, name := range after {
		if name != before[i] && had[name] {
			return true
		}
	}
	return false
}

// presence judges whether a parameter, header or body is there and required. It reports whether both sides have it.
func (c *comparer) presence(v visit, noun string, isResponse, had, has, wasRequired, isRequired bool) bool {
	switch {
	case had && !has:
		c.add(v, always(Breaking), noun, true, nil, "the %s was removed", noun)
	case has && !had && isRequired:
		c.add(v, breaksIf(!isResponse), noun, nil, true, "the %s is new, and required", noun)
	case has && !had:
		c.add(v, always(Compatible), noun, nil, true, "the %s is new, and optional", noun)
	case isRequired && !wasRequired:
		c.add(v, breaksIf(!isResponse), "required", false, true, "the %s is now required", noun)
	case wasRequired && !isRequired:
		c.add(v, breaksIf(isResponse), "required", true, false, "the %s is now optional", noun)
	}
	return had && has
}

var parameterRules = rules{
	"deprecated": implying(false, is(Compatible)), "style": is(Breaking), "explode": is(Breaking),
	"allowEmptyValue": implying(false, allows), "allowReserved": implying(false, is(Breaking)),
}

func allows(c *comparer, v visit, what string, before, after any) {
	c.changed(v, breaksIf(after != true), what, before, after)
}

func (c *comparer) parameter(v visit, isResponse bool, before, after *api.Parameter) {
	noun := "parameter"
	if isResponse {
		noun = "header"
	}
	if c.presence(v, noun, isResponse, before != nil, after != nil, before != nil && before.Required, after != nil && after.Required) {
		c.object(v, "", before.Keywords, after.Keywords, parameterRules)
		c.payload(v, isResponse, before.Schema, after.Schema)
	}
}

// payload compares the schemas of a parameter or a message.
func (c *comparer) payload(v visit, isResponse bool, before, after *api.Schema) {
	switch u := v.pair.uses; {
	case before != nil && after != nil && isResponse:
		c.begin(v.at.place(), u.asResponse(), false, before, after)
	case before != nil && after != nil:
		c.begin(v.at.place(), u, false, before, after)
	case before != nil:
		c.add(v, always(Breaking), "schema", true, nil, "the schema was removed")
	case after != nil:
		c.add(v, breaksIf(!isResponse), "schema", nil, true, "the schema is new")
	}
}

func (c *comparer) body(v visit, before, after *api.Message) {
	if c.presence(v, "body", false, before != nil, after != nil, before != nil && before.Required, after != nil && after.Required) {
		c.message(v, false, before, after)
	}
}

func (c *comparer) response(o *api.Operation, status string, before, after *api.Message) {
	v, isError := part(o, "response "+status), status >= "4" && status < "6"
	switch {
	case after == nil:
		c.add(v, breaksIf(!isError), "response", status, nil, "the response was removed")
	case before == nil && (isError || status == "default"):
		c.add(v, always(Compatible), "response", nil, status, "the response is new")
	case before == nil:
		c.add(v, always(Look), "response", nil, status, "the response is new, and clients may take it for an error")
	default:
		c.message(v, true, before, after)
		for _, key := range keysOf(before.Headers, after.Headers) {
			c.parameter(part(o, "response "+status+" header "+cmp.Or(before.Headers[key], after.Headers[key]).Name), true, before.Headers[key], after.Headers[key])
		}
	}
}

func (c *comparer) message(v visit, isResponse bool, before, after *api.Message) {
	c.object(v, "", before.Keywords, after.Keywords, nil)
	for _, mediaType := range keysOf(before.Content, after.Content) {
		switch old, now := before.Content[mediaType], after.Content[mediaType]; {
		case now == nil:
			c.add(v, always(Breaking), "media type", mediaType, nil, "the media type %s was removed", api.JSON(mediaType))
		case old == nil:
			c.add(v, always(Compatible), "media type", nil, mediaType, "the media type %s is new", api.JSON(mediaType))
		default:
			c.object(v, "", old.Keywords, now.Keywords, nil)
			c.payload(v, isResponse, old.Schema, now.Schema)
		}
	}
}
