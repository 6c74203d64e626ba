package compare

import (
	"maps"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

const (
	unjudged = "that can't be judged, so it counts as breaking"
	unknown  = "the keyword is unknown, so this counts as breaking"
)

func keysOf[V any](before, after map[string]V) []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(all)
	return slices.Compact(all)
}

// isProse is true of the keys that only tell people something, wherever they stand. x-go- keys only name Go code.
func isProse(key string) bool {
	return strings.HasPrefix(key, "x-go-") || slices.Contains([]string{"description", "title", "summary", "example", "examples", "x-example", "externalDocs"}, key)
}

// A rule judges the change of one key's value. Either value may be nil.
type rule func(c *comparer, v visit, what string, before, after any)

// rules holds a rule for each of the keys of one object. A nil rule is for a key that is compared elsewhere.
type rules map[string]rule

// object compares all keys of two objects. prefix goes before each in the report.
func (c *comparer) object(v visit, prefix string, before, after any, known rules) {
	old, isObject := before.(document.Object)
	now, areObjects := after.(document.Object)
	if before != nil && !isObject || after != nil && !areObjects {
		c.changed(v, always(Breaking), strings.TrimSuffix(prefix, "."), before, after, unjudged)
		return
	}
	for _, key := range keysOf(old, now) {
		switch judge, isKnown := known[key]; {
		case isKnown && judge == nil || isSame(old[key], now[key]):
		case isKnown:
			judge(c, v, prefix+key, old[key], now[key])
		case isProse(key):
			c.changed(v, always(Description), prefix+key, old[key], now[key])
		default:
			c.changed(v, always(Breaking), prefix+key, old[key], now[key], unknown)
		}
	}
}

func is(level Level, note ...string) rule {
	return func(c *comparer, v visit, what string, before, after any) {
		c.changed(v, always(level), what, before, after, note...)
	}
}

// unlessNew has a level for any change but a new value, which is compatible.
func unlessNew(level Level) rule {
	return func(c *comparer, v visit, what string, before, after any) {
		if before == nil {
			is(Compatible)(c, v, what, before, after)
		} else {
			is(level)(c, v, what, before, after)
		}
	}
}

// implying gives a rule the value that its key has where it is absent.
func implying(implied any, judge rule) rule {
	return func(c *comparer, v visit, what string, before, after any) {
		if before == nil {
			before = implied
		}
		if after == nil {
			after = implied
		}
		if !isSame(before, after) {
			judge(c, v, what, before, after)
		}
	}
}

// inner is the rule for an object that has rules of its own.
func inner(known rules) rule {
	return func(c *comparer, v visit, what string, before, after any) {
		c.object(v, what+".", before, after, known)
	}
}

// eachKey is the rule for an object whose keys users choose.
func eachKey(judge rule, except rules) rule {
	return func(c *comparer, v visit, what string, before, after any) {
		known := rules{}
		for _, key := range keysOf(document.Get[document.Object](before), document.Get[document.Object](after)) {
			known[key] = judge
		}
		maps.Copy(known, except)
		c.object(v, what+".", before, after, known)
	}
}

// offers is the rule for a list of things that users may use, in any order.
func offers(c *comparer, v visit, what string, before, after any) {
	c.members(v, what, before, after, always(Breaking), always(Compatible))
}

// members compares two lists as sets.
func (c *comparer) members(v visit, what string, before, after any, ifRemoved, ifNew verdict) {
	old, isList := before.([]any)
	now, areLists := after.([]any)
	if before != nil && !isList || after != nil && !areLists {
		c.changed(v, always(Breaking), what, before, after, unjudged)
		return
	}
	for _, value := range missing(old, now) {
		c.add(v, ifRemoved, what, value, nil, "%s no longer has %s", what, api.JSON(value))
	}
	for _, value := range missing(now, old) {
		c.add(v, ifNew, what, nil, value, "%s now has %s", what, api.JSON(value))
	}
}

// missing returns the values of a list that another lacks.
func missing(values, from []any) (lacking []any) {
	has := map[string]bool{}
	for _, value := range from {
		has[api.JSON(value)] = true
	}
	for _, value := range values {
		if !has[api.JSON(value)] {
			lacking = append(lacking, value)
		}
	}
	return lacking
}
