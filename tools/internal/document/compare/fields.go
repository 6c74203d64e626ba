package compare

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

var plainName = regexp.MustCompile(`^[\w$-]+$`)

func step(name string) string {
	if plainName.MatchString(name) {
		return "." + name
	}
	return "." + strconv.Quote(name)
}

func requiredBy(s *api.Schema) map[string]bool {
	required := map[string]bool{}
	for _, name := range s.List("required") {
		required[name.(string)] = true
	}
	return required
}

func (c *comparer) fields(v visit) {
	was, is := requiredBy(v.old), requiredBy(v.new)
	names := append(keysOf(v.old.Properties, v.new.Properties), keysOf(was, is)...)
	slices.Sort(names)
	v.owner = &owner{Schema: v.old}
	var removed, required []found
	for _, name := range slices.Compact(names) {
		v.name = name
		field := v.below(step(name))
		field.old, field.new = v.old.Properties[name], v.new.Properties[name]
		inner := v
		if inner.whole, field.field = v.whole.field(name), field.old; v.stored != nil {
			inner.stored = v.stored.Properties[name]
		}
		if field.old != nil && field.new == nil {
			if elsewhere := c.declarations(inner.whole, newSide); len(elsewhere) > 0 {
				c.add(field, always(same), "field", name, nil, "another part declares the field")
				field.new = elsewhere[0]
			}
		}
		switch {
		case field.old != nil && field.new == nil && field.old.IsBuiltIn && !hasBelow(field.old, isDefaulted):
			c.add(field, always(Compatible), "field", name, nil, "the field is no longer described, but every resource has it")
		case field.old != nil && field.new == nil:
			removed = append(removed, found{Change: c.add(field, always(Breaking), "field", name, nil, "the field was removed"), field: field.old})
		case field.old == nil && field.new != nil:
			field.field = field.new
			judged, message := c.newField(v, name, is[name] && !was[name])
			if change := c.add(field, judged, "field", nil, name, "the field is new, %s", message); judged == tighter && is[name] {
				required = append(required, found{Change: change, field: field.new})
			}
		case is[name] && !was[name] && isDefaulted(field.new):
			c.add(field, always(Compatible), "required", false, true, "the field is now required, and has a default")
		case is[name] && !was[name]:
			c.add(field, tighter, "required", false, true, "the field is now required")
		case was[name] && !is[name] && gainsOmitempty(field.old, field.new):
			c.add(field, verdict{Compatible, Look}, "required", true, false, "the field is now optional")
		case was[name] && !is[name]:
			c.add(field, looser, "required", true, false, "the field is now optional")
		}
		if field.old != nil && field.new != nil {
			inner.isCounted = judgesAll(v.new)
			c.enqueue(inner, field.old, field.new, step(name))
		}
	}
	if len(removed) == 1 && len(required) == 1 && isSame(removed[0].field.Keywords["type"], required[0].field.Keywords["type"]) {
		c.rename(removed[0].Change, required[0].Change)
	}
}

// rename makes one change of a removed field and the required one that has taken its place.
func (c *comparer) rename(removed, added *Change) {
	removed.Message += fmt.Sprintf(", and the required %s is new", added.New)
	removed.entries = append(removed.entries, added.entries...)
	for i := len(c.found) - 1; i >= 0; i-- {
		if c.found[i].Change == added {
			c.found = slices.Delete(c.found, i, i+1)
			break
		}
	}
}

// isDefaulted is true if a server fills the field in before it validates.
func isDefaulted(field *api.Schema) bool {
	return field != nil && field.IsCustom && field.Keywords["default"] != nil
}

// hasGoZero is true of the default that openapi-gen gives a Go field without omitempty. No server applies it.
func hasGoZero(field *api.Schema) bool {
	return field != nil && !field.IsCustom && field.Keywords["default"] != nil && slices.Contains([]string{`""`, "0", "false", "{}"}, api.JSON(field.Keywords["default"]))
}

// gainsOmitempty reports whether a field that is no longer required looks like a Go field that gained omitempty. Only a
// struct keeps its zero default.
func gainsOmitempty(before, after *api.Schema) bool {
	return hasGoZero(before) && (!hasGoZero(after) || api.JSON(after.Keywords["default"]) == "{}")
}

// judgesAll reports whether a schema has a condition on its value as a whole, which one more field or a null may fail.
func judgesAll(s *api.Schema) bool {
	return s.Parts != nil || slices.ContainsFunc([]string{"maxProperties", "enum", "oneOf", "anyOf", "not"}, func(k string) bool { return s.Keywords[k] != nil })
}

var fieldWords = regexp.MustCompile(`"(properties|items|enum)":`)

// watchesFields reports whether a CRD's condition on a whole value (see judgesAll) may look into the value's fields.
func watchesFields(s *api.Schema) bool {
	return s.IsCustom && judgesAll(s) && (s.Parts != nil || s.Keywords["enum"] != nil || fieldWords.MatchString(api.JSON([]any{s.Keywords["oneOf"], s.Keywords["anyOf"], s.Keywords["not"]})))
}

// newField judges a field that the schemas of a visit have gained.
func (c *comparer) newField(v visit, name string, isRequired bool) (verdict, string) {
	field := v.new.Properties[name]
	switch {
	case field.IsBuiltIn && (hasBelow(field, constrains) || isRequired && !api.IsResourceField(name)):
		return tighter, "and restricts what every resource has"
	case field.IsBuiltIn, v.old.IsBuiltIn && !field.IsCustom: // the second is a field of ObjectMeta
		return always(Compatible), "but every resource has it"
	case isRequired && !isDefaulted(field):
		return tighter, "and required"
	case v.old.MayHaveAny():
		return tighter, "and stored objects may have any value under its name"
	case len(c.declarations(v.whole.field(name), oldSide)) > 0:
		return tighter, "in this part of allOf, and may restrict what another part has"
	case isDefaulted(field) && (v.isWatched || judgesAll(v.new)):
		return tighter, "and its default may break a rule about the whole object"
	case isRequired:
		return always(Compatible), "and required, and has a default"
	}
	return always(Compatible), "and optional"
}

// constrains reports whether a schema says more than its type.
func constrains(s *api.Schema) bool {
	for keyword := range s.Keywords {
		if keyword != "type" && !isProse(keyword) && (keyword != "additionalProperties" || s.Keywords[keyword] != true) {
			return true
		}
	}
	return s.Parts != nil
}

// hasBelow reports whether a schema of a CRD, or one within it, passes a test.
func hasBelow(s *api.Schema, test func(*api.Schema) bool) bool {
	return s != nil && (test(s) || slices.ContainsFunc(slices.AppendSeq([]*api.Schema{s.Items, s.Values}, maps.Values(s.Properties)), func(inner *api.Schema) bool { return hasBelow(inner, test) }))
}
