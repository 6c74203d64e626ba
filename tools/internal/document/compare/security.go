package compare

import (
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
)

// security compares two lists of ways to get in. Each way names the schemes, with their scopes, that a client needs.
func security(c *comparer, v visit, what string, before, after any) {
	old, now := ways(before), ways(after)
	if missing(old, now) == nil && missing(now, old) == nil {
		return
	}
	c.work += len(old) * len(now)
	locksOut := !c.isPastLimit() && slices.ContainsFunc(old, func(way any) bool {
		return !slices.ContainsFunc(now, func(needed any) bool { return suffices(way, needed) })
	})
	c.changed(v, breaksIf(locksOut), what, before, after)
}

// ways gives an operation without security the one way that needs nothing.
func ways(value any) []any {
	if list := document.Get[[]any](value); len(list) > 0 {
		return list
	}
	return []any{document.Object{}}
}

func suffices(has, needed any) bool {
	schemes, ok := needed.(document.Object)
	for name, scopes := range schemes {
		if document.Get[any](has, name) == nil || missing(document.Get[[]any](scopes), document.Get[[]any](has, name)) != nil {
			return false
		}
	}
	return ok
}

func securityScheme(c *comparer, v visit, what string, before, after any) {
	switch old, now := bareScheme(before, false), bareScheme(after, false); {
	case isSame(old, now):
		c.changed(v, always(Description), what, before, after)
	default:
		c.changed(v, breaksIf(!onlyGrew(old, now)), what, before, after)
	}
}

// bareScheme leaves out descriptions, which the values of scopes are too.
func bareScheme(value any, isScopes bool) any {
	object, ok := value.(document.Object)
	if !ok {
		return value
	}
	bare := document.Object{}
	for key, inner := range object {
		if isScopes {
			bare[key] = true
		} else if key != "description" {
			bare[key] = bareScheme(inner, key == "scopes")
		}
	}
	return bare
}
