package compare

import (
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// security compares two lists of ways to get in. Each way names the schemes, with their scopes, that a client needs.
func security(c *comparer, v visit, what string, before, after any) {
	old, now := ways(before), ways(after)
	if missing(old, now) == nil && missing(now, old) == nil {
		return
	}
	var needs []map[[2]string]bool
	for _, way := range now {
		needs = append(needs, credentials(way))
	}
	locksOut := slices.ContainsFunc(missing(old, now), func(way any) bool {
		has := credentials(way)
		return !slices.ContainsFunc(needs, func(needed map[[2]string]bool) bool {
			for credential := range needed {
				if c.work++; !has[credential] || c.isPastLimit() {
					return false
				}
			}
			return true
		})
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

// credentials returns a way's schemes, each alone and with each of its scopes.
func credentials(way any) map[[2]string]bool {
	schemes, ok := way.(document.Object)
	if !ok {
		return map[[2]string]bool{{"", api.JSON(way)}: true}
	}
	all := map[[2]string]bool{}
	for name, scopes := range schemes {
		all[[2]string{name}] = true
		for _, scope := range document.Get[[]any](scopes) {
			all[[2]string{name, api.JSON(scope)}] = true
		}
	}
	return all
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
