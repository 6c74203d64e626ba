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
		switch field.field = field.old; {
		case field.old != nil && field.new == nil && field.old.IsBuiltIn:
			c.add(field, always(Compatible), "field", name, nil, "the field is no longer described, but every resource has it")
		case field.old != nil && field.new == nil:
			removed = append(removed, found{Change: c.add(field, always(Breaking), "field", name, nil, "the field was removed"), field: field.old})
		case field.old == nil && field.new != nil:
			field.field = field.new
			judged, message := newField(v, name, is[name] && !was[name])
			if change := c.add(field, judged, "field", nil, name, "the field is new, %s", message); judged == tighter && is[name] {
				required = append(required, found{Change: change, field: field.new})
			}
		case is[name] && !was[name] && isDefaulted(field.new):
			c.add(field, always(Compatible), "required", false, true, "the field is now required, and has a default")
		case is[name] && !was[name]:
			c.add(field, tighter, "required", false, true, "the field is now required")
		case was[name] && !is[name] && hasGoZero(field.old):
			c.add(field, verdict{Compatible, Look}, "required", true, false, "the field is now optional")
		case was[name] && !is[name]:
			c.add(field, looser, "required", true, false, "the field is now optional")
		}
		if inner := v; field.old != nil && field.new != nil {
			if inner.whole != nil {
				inner.whole = inner.whole.Properties[name]
			}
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

// newField judges a field that the schemas of a visit have gained.
func newField(v visit, name string, isRequired bool) (verdict, string) {
	field := v.new.Properties[name]
	switch {
	case field.IsBuiltIn && (constrains(field) || isRequired && !api.IsResourceField(name)):
		return tighter, "and restricts what every resource has"
	case field.IsBuiltIn:
		return always(Compatible), "but every resource has it"
	case isRequired && !isDefaulted(field):
		return tighter, "and required"
	case v.old.MayHaveAny() || v.whole != nil && (field.IsCustom || v.whole.Properties[name] != nil):
		return tighter, "and stored objects may have any value under its name"
	case isDefaulted(field) && slices.ContainsFunc([]string{"maxProperties", "enum", "oneOf", "anyOf", "not"}, func(k string) bool { return v.new.Keywords[k] != nil }):
		return tighter, "and its default may break a rule about the whole object"
	case isRequired:
		return always(Compatible), "and required, and has a default"
	}
	return always(Compatible), "and optional"
}

// constrains reports whether a schema says more than its types.
func constrains(s *api.Schema) bool {
	if s == nil {
		return false
	}
	for keyword := range s.Keywords {
		if keyword != "type" && !isProse(keyword) {
			return true
		}
	}
	return s.Parts != nil || constrains(s.Items) || constrains(s.Values) || slices.ContainsFunc(slices.Collect(maps.Values(s.Properties)), constrains)
}
