package reference

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// An example has at most this many values. Only a schema that requires itself, or a huge minimum, gets there.
const maxExampleValues = 2000

// objectName is what the server demands of a custom object's name, besides its schema.
var objectName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

// makeUp returns a small object of a kind. Its schema accepts it, unless it meets a rule that isn't worked out here, such as one in CEL.
func makeUp(t *api.Type) (object document.Object, mayBreakRule bool) {
	e := &exampler{left: maxExampleValues, numbers: map[*api.Schema][]json.Number{}}
	root := t.Schema.Merged()
	object, _ = e.value(t.Schema, 0).(document.Object)
	if object == nil {
		object = document.Object{}
	}
	// Few kinds require a spec, but few are of use without one.
	if spec := root.Properties["spec"]; spec != nil && object["spec"] == nil && root.Keywords["oneOf"] == nil {
		object["spec"] = e.value(spec, 0)
	}
	object["apiVersion"], object["kind"] = t.GroupVersion(), t.Name
	if !t.Declared {
		object["apiVersion"] = "<group>/" + cmp.Or(t.Version, "<version>")
	}
	if metadata := root.Properties["metadata"]; t.Resource != nil || metadata != nil && (metadata.Merged().Properties["name"] != nil || metadata.Merged().Properties == nil) {
		name := any("example")
		if metadata != nil && metadata.Merged().Properties["name"] != nil {
			name = e.value(metadata.Merged().Properties["name"], 0)
			e.isUnsure = e.isUnsure || !objectName.MatchString(fmt.Sprint(name))
		}
		object["metadata"] = document.Object{"name": name}
	}
	// The server checks a built-in kind with code, which no schema shows.
	return object, e.isUnsure || !t.Schema.IsCustom
}

type exampler struct {
	left int
	// isUnsure is set when a value may not be valid.
	isUnsure bool
	// numbers caches the numbers that fit each schema, so that a long list doesn't search from the start for each item.
	numbers map[*api.Schema][]json.Number
}

// count returns a keyword's value, capped at maxExampleValues, or otherwise if the schema lacks it.
func (e *exampler) count(s *api.Schema, keyword string, otherwise int) int {
	if n := s.Number(keyword); n != nil {
		value, _ := n.Float64()
		e.isUnsure = e.isUnsure || value > maxExampleValues && strings.HasPrefix(keyword, "min")
		return int(max(0, min(value, maxExampleValues)))
	}
	return otherwise
}

// value returns a value that a schema accepts. Where that is easy, each nth gives another, since a set's items must differ.
func (e *exampler) value(s *api.Schema, nth int) any {
	if e.left--; s == nil || e.left < 0 {
		e.isUnsure = e.isUnsure || e.left < 0
		return document.Object{}
	}
	own := s
	s = s.Merged()
	e.isUnsure = e.isUnsure || hasRules(s)
	option := document.Object{}
	if options := slices.Concat(s.List("oneOf"), s.List("anyOf")); len(options) > 0 {
		option = options[0].(document.Object)
	}
	if enum := s.List("enum"); len(enum) > 0 {
		return e.member(s, enum, nth)
	}
	switch kind := cmp.Or(s.Text("type"), document.Get[string](option, "type")); {
	case s.Text("format") == "int-or-string" && kind == "string", kind == "string" && s.Text("type") == "":
		return strconv.Itoa(1 + nth)
	case kind == "string":
		value, fits := text(s, e.count(s, "minLength", 0), e.count(s, "maxLength", maxExampleValues), nth)
		e.isUnsure = e.isUnsure || !fits
		return value
	case kind == "integer", kind == "number", s.Keywords[api.IntOrString] == true:
		if len(e.numbers[own]) <= nth {
			var fits bool
			e.numbers[own], fits = numbers(s, kind != "number", 2*nth+1)
			// The server cuts the fraction off an integer's multipleOf.
			e.isUnsure = e.isUnsure || !fits || kind != "number" && s.Number("multipleOf") != nil && !s.Number("multipleOf").IsInt()
		}
		return e.numbers[own][nth]
	case kind == "boolean":
		return nth%2 == 1
	case kind == "array":
		// Show one item even if the list may be empty, unless the example is already large.
		list := []any{}
		for i := range min(max(1, e.count(s, "minItems", 0)), e.count(s, "maxItems", maxExampleValues)) {
			if e.left > maxExampleValues/2 || i < e.count(s, "minItems", 0) {
				list = append(list, e.value(s.Items, i))
			}
		}
		e.isUnsure = e.isUnsure || len(list) > 1 && (s.Keywords["uniqueItems"] == true || s.Text(api.ListType) == "set" || s.Text(api.ListType) == "map")
		return list
	}
	return e.object(s, slices.Concat(s.List("required"), document.Get[[]any](option, "required")), nth)
}

// member returns one of an enum's values, which the schema's other keywords may still refuse.
func (e *exampler) member(s *api.Schema, enum []any, nth int) any {
	value := enum[nth%len(enum)]
	if own := s.Keywords["default"]; nth == 0 && own != nil && slices.ContainsFunc(enum, func(v any) bool { return api.JSON(v) == api.JSON(own) }) {
		value = own
	} else if value == nil {
		// The server refuses null even where the enum has it.
		value = enum[(nth+1)%len(enum)]
	}
	if word, isText := value.(string); isText {
		length := utf8.RuneCountInString(word)
		matches, _ := regexp.MatchString(s.Text("pattern"), word)
		e.isUnsure = e.isUnsure || !matches || length < e.count(s, "minLength", 0) || length > e.count(s, "maxLength", length)
	} else {
		e.isUnsure = e.isUnsure || value == nil || cmp.Or(s.Number("minimum"), s.Number("maximum"), s.Number("multipleOf")) != nil
	}
	return value
}

// hasRules says whether a merged schema limits values in a way that an example doesn't heed, or heeds only in part.
func hasRules(s *api.Schema) bool {
	if s.Keywords[api.IntOrString] == true {
		return s.Keywords[api.Rules] != nil
	}
	return s.Parts != nil || slices.ContainsFunc([]string{api.Rules, "oneOf", "anyOf", "not", api.Embedded}, func(keyword string) bool { return s.Keywords[keyword] != nil })
}

func (e *exampler) object(s *api.Schema, required []any, nth int) document.Object {
	object := document.Object{}
	for _, name := range required {
		if name, ok := name.(string); ok {
			object[name] = e.value(cmp.Or(s.Properties[name], s.Values), nth)
		}
	}
	optional := slices.Sorted(maps.Keys(s.Properties))
	for i := 0; len(object) < e.count(s, "minProperties", 0); i++ {
		name := fmt.Sprint("key", i+1)
		if i < len(optional) {
			name = optional[i]
		}
		if object[name] == nil {
			object[name] = e.value(cmp.Or(s.Properties[name], s.Values), nth)
		}
	}
	// The server drops the fields that it doesn't know, and adds the defaults, before it counts.
	size := len(object)
	for name := range object {
		e.isUnsure = e.isUnsure || cmp.Or(s.Properties[name], s.Values) == nil && s.Keywords[api.KeepsUnknown] != true
	}
	for name, property := range s.Properties {
		if object[name] == nil && property.Keywords["default"] != nil {
			size++
		}
	}
	e.isUnsure = e.isUnsure || size > e.count(s, "maxProperties", size)
	return object
}

// numbers prefers 1, and otherwise what is nearest to a bound. If too few fit, it repeats the first.
func numbers(s *api.Schema, integer bool, count int) (fitting []json.Number, anyFits bool) {
	low, high, step := s.Number("minimum"), s.Number("maximum"), s.Number("multipleOf")
	candidates := []*big.Rat{big.NewRat(1, 1)}
	if !integer && step == nil && low != nil && high != nil {
		middle := new(big.Rat).Add(low, high)
		candidates = append(candidates, low, middle.Quo(middle, big.NewRat(2, 1)))
	}
	if step != nil && step.Sign() > 0 {
		candidates = nil
	} else {
		step = big.NewRat(1, 1)
	}
	near := new(big.Rat).Quo(cmp.Or(low, high, step), step)
	for offset := range int64(20 + count) {
		for _, signed := range []int64{offset, -offset} {
			n := new(big.Rat).SetInt(new(big.Int).Quo(near.Num(), near.Denom()))
			candidates = append(candidates, n.Mul(n.Add(n, big.NewRat(signed, 1)), step))
		}
	}
	within := func(n, bound *big.Rat, side int, exclusive string) bool {
		return bound == nil || n.Cmp(bound) == side || n.Cmp(bound) == 0 && s.Keywords[exclusive] != true
	}
	taken := map[json.Number]bool{}
	for _, n := range candidates {
		digits, _ := n.FloatPrec()
		if text := json.Number(n.FloatString(digits)); within(n, low, 1, "exclusiveMinimum") && within(n, high, -1, "exclusiveMaximum") && (n.IsInt() || !integer) && !taken[text] {
			if taken[text], fitting = true, append(fitting, text); len(fitting) == count {
				return fitting, true
			}
		}
	}
	return append(fitting, slices.Repeat(append(fitting, "0")[:1], count-len(fitting))...), fitting != nil
}
