package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// implied holds the value that each keyword has where it is absent.
var implied = document.Object{
	"minLength": json.Number("0"), "minItems": json.Number("0"), "minProperties": json.Number("0"),
	"nullable": false, "x-nullable": false, "uniqueItems": false, "exclusiveMaximum": false, "exclusiveMinimum": false, "deprecated": false,
	api.KeepsUnknown: false, api.IntOrString: false, api.Embedded: false, api.ListType: "atomic", "x-kubernetes-map-type": "granular",
}

func valueOf(s *api.Schema, keyword string) any {
	if value, ok := s.Keywords[keyword]; ok {
		return value
	}
	return implied[keyword]
}

func (c *comparer) keywords(v visit) {
	for _, keyword := range keysOf(v.old.Keywords, v.new.Keywords) {
		before, after := valueOf(v.old, keyword), valueOf(v.new, keyword)
		if !c.choices(v, keyword) && !reflect.DeepEqual(before, after) {
			c.keyword(v, keyword, before, after)
		}
	}
}

func (c *comparer) keyword(v visit, keyword string, before, after any) {
	judge := func(judged verdict, note ...string) {
		if judged.request == Breaking && v.old.IsCustom && enumPasses(v.old, v.new, keyword) {
			judged.request, note = Compatible, append(note, "each value of the old enum passes")
		}
		c.changed(v, judged, keyword, before, after, note...)
	}
	oldNumber, newNumber := v.old.Number(keyword), v.new.Number(keyword)
	if restatesIntOrString(v, keyword) {
		judge(always(same))
		return
	}
	switch keyword {
	case "required", "type": // fields and schema report these
	case api.SelectableFields:
		c.members(v, keyword, before, after, always(Breaking), always(Compatible))
	case "deprecated":
		judge(always(Compatible))
	case "default":
		isOmitempty := hasGoZero(v.old) && after == nil || before == nil && hasGoZero(v.new)
		judge(breaksIf(v.name == "" || !isOmitempty))
	case "format", "$ref", api.ListType, api.IntOrString, api.Embedded, "x-kubernetes-map-type", "x-kubernetes-patch-strategy", "x-kubernetes-patch-merge-key":
		judge(always(Breaking))
	case "readOnly", "writeOnly":
		if cmp.Or(before, any(false)) == false && cmp.Or(after, any(false)) == false {
			judge(always(same))
		} else {
			judge(always(Breaking))
		}
	case api.ListMapKeys:
		if missing(v.old.List(keyword), v.new.List(keyword)) != nil || missing(v.new.List(keyword), v.old.List(keyword)) != nil {
			judge(always(Breaking))
		}
	case "maximum", "maxLength", "maxItems", "maxProperties":
		judge(tighterIf(newNumber != nil && (oldNumber == nil || newNumber.Cmp(oldNumber) < 0)))
	case "minimum", "minLength", "minItems", "minProperties":
		judge(tighterIf(newNumber != nil && (oldNumber == nil || newNumber.Cmp(oldNumber) > 0)))
	case "exclusiveMaximum", "exclusiveMinimum":
		// This concerns only the bound's own value. If the bound moved too, that change is judged instead.
		if bound := strings.ToLower(strings.TrimPrefix(keyword, "exclusive")); v.new.Number(bound) != nil && isSame(v.old.Keywords[bound], v.new.Keywords[bound]) {
			judge(tighterIf(after == true))
		} else {
			judge(always(Compatible))
		}
	case "multipleOf":
		judge(verdict{breaksIf(!implies(oldNumber, newNumber)).request, breaksIf(!implies(newNumber, oldNumber)).response})
	case "pattern":
		judge(condition(before, after))
	case "uniqueItems":
		judge(tighterIf(after == true))
	case "nullable", "x-nullable":
		// A server replaces a null by the default, or drops it, unless the field is nullable.
		if after == true && isDefaulted(v.old) {
			judge(always(Breaking), "a null no longer gets the default")
		} else if after == true && v.old.IsCustom && (v.isWatched || v.isCounted || judgesAll(v.new)) {
			judge(always(Breaking), "a null is no longer dropped, and may fail another condition")
		} else {
			judge(tighterIf(after != true))
		}
	case api.KeepsUnknown:
		judge(breaksIf(after != true))
	case "additionalProperties":
		judge(additional(v, before, after))
	case "enum":
		c.enum(v)
	case api.Rules:
		c.rules(v)
	case "anyOf", "oneOf", "not":
		// A generated client has a type for each choice, so only a CRD can lose them all.
		if after == nil && (v.old.IsCustom || keyword == "not") || keyword == "anyOf" && after != nil && before != nil && missing(v.old.List(keyword), v.new.List(keyword)) == nil && v.old.Mentions[keyword].Definitions == nil {
			judge(looser)
		} else {
			judge(always(Breaking), unjudged)
		}
	default:
		if isProse(keyword) {
			judge(always(Description))
		} else {
			judge(always(Breaking), unknown)
		}
	}
}

// restatesIntOrString reports whether a keyword only repeats, for tools that don't know it, the extension that both sides have.
func restatesIntOrString(v visit, keyword string) bool {
	spelling := map[string]string{"type": `"string"`, "format": `"int-or-string"`, "anyOf": `[{"type":"integer"},{"type":"string"}]`}[keyword]
	restates := func(s *api.Schema) bool {
		return s.Keywords[api.IntOrString] == true && (s.Keywords[keyword] == nil || api.JSON(s.Keywords[keyword]) == spelling)
	}
	return spelling != "" && restates(v.old) && restates(v.new)
}

// enumPasses reports whether an old schema allowed only some values, which all meet a keyword of the new one.
func enumPasses(before, after *api.Schema, keyword string) bool {
	// Matching takes the product of the two lengths.
	if len(before.List("enum")) == 0 || len(after.Text(keyword))*len(api.JSON(before.Keywords["enum"])) > 1<<20 {
		return false
	}
	bound := after.Number(keyword)
	var passes func(value any) bool
	switch keyword {
	case "pattern":
		pattern, err := regexp.Compile(after.Text(keyword))
		passes = func(value any) bool { return err == nil && pattern.MatchString(fmt.Sprint(value)) }
	case "maxLength", "minLength":
		passes = func(value any) bool {
			order := big.NewRat(int64(utf8.RuneCountInString(fmt.Sprint(value))), 1).Cmp(bound)
			return order == 0 || order < 0 == (keyword == "maxLength")
		}
	default:
		return false
	}
	return !slices.ContainsFunc(before.List("enum"), func(value any) bool { return !passes(value) })
}

// implies reports whether each multiple of one number is a multiple of another. nil stands for any number.
func implies(step, other *big.Rat) bool {
	return other == nil || step != nil && other.Sign() != 0 && new(big.Rat).Quo(step, other).IsInt()
}

// condition judges a change to a constraint, such as a pattern, whose old and new values can't be compared.
func condition(before, after any) verdict {
	if before != nil && after != nil {
		return always(Breaking)
	}
	return tighterIf(after != nil)
}

// additional judges additionalProperties, where it is no schema. A document that lacks it allows any field, and a server prunes them.
func additional(v visit, before, after any) verdict {
	switch {
	case after == false:
		return tighter
	case v.old.IsBuiltIn, v.old.IsOpen && v.new.IsOpen:
		return always(same) // the server keeps those fields anyway
	case before == true && v.old.IsCustom:
		return always(Breaking)
	case before == false || v.old.IsCustom:
		return always(Compatible)
	}
	return always(same)
}

func (c *comparer) enum(v visit) {
	before, after := v.old.List("enum"), v.new.List("enum")
	if len(before) == 0 || len(after) == 0 {
		c.changed(v, tighterIf(len(after) > 0), "enum", v.old.Keywords["enum"], v.new.Keywords["enum"])
		return
	}
	for _, value := range missing(before, after) {
		c.add(v, tighter, "enum", value, nil, "the enum value %s was removed", api.JSON(value))
	}
	// A client that handles each value will meet one that it doesn't know.
	for _, value := range missing(after, before) {
		c.add(v, verdict{Look, Breaking}, "enum", nil, value, "the enum value %s is new", api.JSON(value))
	}
}
