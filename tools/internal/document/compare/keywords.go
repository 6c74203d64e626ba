package compare

import (
	"encoding/json"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

const unjudged = "that can't be judged, so it counts as breaking"

// implied holds the value that each keyword has where it is absent.
var implied = document.Object{
	"minLength": json.Number("0"), "minItems": json.Number("0"), "minProperties": json.Number("0"),
	"nullable": false, "x-nullable": false, "uniqueItems": false, "exclusiveMaximum": false, "exclusiveMinimum": false, "deprecated": false,
	api.KeepsUnknown: false, api.IntOrString: false, "x-kubernetes-embedded-resource": false, api.ListType: "atomic", "x-kubernetes-map-type": "granular",
}

func valueOf(s *api.Schema, keyword string) any {
	if value, ok := s.Keywords[keyword]; ok {
		return value
	}
	return implied[keyword]
}

func (c *comparer) keywords(v visit) {
	all := slices.AppendSeq(slices.Collect(maps.Keys(v.old.Keywords)), maps.Keys(v.new.Keywords))
	slices.Sort(all)
	for _, keyword := range slices.Compact(all) {
		before, after := valueOf(v.old, keyword), valueOf(v.new, keyword)
		if reflect.DeepEqual(before, after) {
			continue
		}
		judge := func(level Level, note ...string) { c.changed(v, level, keyword, before, after, note...) }
		oldNumber, newNumber := v.old.Number(keyword), v.new.Number(keyword)
		switch keyword {
		case "required": // comparer.fields reports it, per field
		case "description", "title", "example", "externalDocs", "x-go-name", "x-go-package", "x-go-enum-desc":
			judge(Description)
		case "deprecated":
			judge(Compatible)
		case "format", "default", "$ref", api.ListType, api.IntOrString,
			"x-kubernetes-map-type", "x-kubernetes-embedded-resource", "x-kubernetes-patch-strategy", "x-kubernetes-patch-merge-key":
			judge(Breaking)
		case api.ListMapKeys:
			if missing(v.old.List(keyword), v.new.List(keyword)) != nil || missing(v.new.List(keyword), v.old.List(keyword)) != nil {
				judge(Breaking)
			}
		case "maximum", "maxLength", "maxItems", "maxProperties":
			judge(breaksIf(newNumber != nil && (oldNumber == nil || newNumber.Cmp(oldNumber) < 0)))
		case "minimum", "minLength", "minItems", "minProperties":
			judge(breaksIf(newNumber != nil && (oldNumber == nil || newNumber.Cmp(oldNumber) > 0)))
		case "exclusiveMaximum", "exclusiveMinimum":
			// This refuses only the bound's own value. If the bound moved too, that change is judged instead.
			bound := strings.ToLower(strings.TrimPrefix(keyword, "exclusive"))
			judge(breaksIf(after == true && v.new.Number(bound) != nil && api.JSON(v.old.Keywords[bound]) == api.JSON(v.new.Keywords[bound])))
		case "multipleOf":
			judge(breaksIf(newNumber != nil && (oldNumber == nil || newNumber.Sign() == 0 || !new(big.Rat).Quo(oldNumber, newNumber).IsInt())))
		case "pattern":
			judge(breaksIf(after != nil))
		case "uniqueItems":
			judge(breaksIf(after == true))
		case "nullable", "x-nullable", api.KeepsUnknown:
			judge(breaksIf(after != true))
		case "additionalProperties":
			judge(breaksIf(after == false || before == true))
		case "enum":
			c.enum(v)
		case api.Rules:
			c.rules(v)
		case "anyOf", "oneOf", "not":
			if after == nil {
				judge(Compatible)
			} else {
				judge(Breaking, unjudged)
			}
		default:
			judge(Breaking, "the keyword is unknown, so this counts as breaking")
		}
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

func (c *comparer) enum(v visit) {
	before, after := v.old.List("enum"), v.new.List("enum")
	if len(before) == 0 || len(after) == 0 {
		c.changed(v, breaksIf(len(after) > 0), "enum", v.old.Keywords["enum"], v.new.Keywords["enum"])
		return
	}
	for _, value := range missing(before, after) {
		c.add(v, Breaking, "enum", value, nil, "the enum value %s was removed", api.JSON(value))
	}
	for _, value := range missing(after, before) {
		c.add(v, Compatible, "enum", nil, value, "the enum value %s is new", api.JSON(value))
	}
}

// conditions returns the CEL rules without their messages and the like, which don't change what is accepted.
func conditions(s *api.Schema) (rules []any) {
	for _, entry := range s.List(api.Rules) {
		rule := maps.Clone(entry.(document.Object))
		for _, key := range []string{"message", "messageExpression", "reason", "fieldPath"} {
			delete(rule, key)
		}
		if len(rule) == 1 && rule["rule"] != nil {
			rules = append(rules, rule["rule"])
		} else {
			rules = append(rules, rule)
		}
	}
	return rules
}

func (c *comparer) rules(v visit) {
	gone, added := missing(conditions(v.old), conditions(v.new)), missing(conditions(v.new), conditions(v.old))
	switch {
	case gone == nil && added == nil:
		c.changed(v, Description, api.Rules, v.old.Keywords[api.Rules], v.new.Keywords[api.Rules])
	case len(gone) == 1 && len(added) == 1:
		c.changed(v, Breaking, "CEL rule", gone[0], added[0])
	default:
		for _, rule := range gone {
			c.changed(v, Compatible, "CEL rule", rule, nil)
		}
		for _, rule := range added {
			c.changed(v, Breaking, "CEL rule", nil, rule)
		}
	}
}
