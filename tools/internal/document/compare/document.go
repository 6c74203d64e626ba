package compare

import (
	"maps"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// documents compares everything in the documents except their definitions. An operation may move from one document to another.
func (c *comparer) documents(before, after []*api.Document) {
	sides := [2][]*api.Operation{}
	for i, documents := range [][]*api.Document{before, after} {
		for _, d := range documents {
			sides[i] = append(sides[i], d.Operations...)
		}
	}
	// Without a document on one side, CRDs are compared with a document, or a target is new or gone.
	if before == nil || after == nil {
		c.operations(sides[0], sides[1], nil)
		return
	}
	became := map[*api.Document]*api.Document{}
	one, file := func(*api.Document) string { return "" }, func(d *api.Document) string { return d.File }
	for _, p := range pairCopies(group(before, one, file)[""], group(after, one, file)[""], false)[:min(len(before), len(after))] {
		at := Place{Kind: "document"}
		if len(before) > 1 {
			at.Path = p[0].File
		}
		c.document(visitTo(at, inRequest), p[0], p[1])
		became[p[0]] = p[1]
	}
	c.operations(sides[0], sides[1], became)
	if len(before) != len(after) {
		c.add(visitTo(Place{Kind: "document"}, inRequest), always(Compatible), "documents", len(before), len(after), "the documents went from %d to %d", len(before), len(after))
	}
}

func (c *comparer) document(v visit, before, after *api.Document) {
	known := rules{
		"paths": nil, "definitions": nil, "components": nil, "parameters": nil, "responses": nil, "securityDefinitions": nil,
		"swagger": is(Description), "openapi": is(Description), "info": eachKey(is(Description), nil), "tags": is(Description),
	}
	maps.Copy(known, addressRules)
	if before.IsSwagger() != after.IsSwagger() {
		known["swagger"], known["openapi"] = nil, nil
	}
	// These count at each operation that inherits them.
	for _, key := range []string{"security", "consumes", "produces"} {
		if known[key] = is(Compatible, "no operation used it"); before.Used[key] || after.Used[key] {
			known[key] = nil
		}
	}
	c.object(v, "", before.Root, after.Root, known)
	c.object(v, "", document.Object{"paths": before.OtherPaths}, document.Object{"paths": after.OtherPaths}, rules{"paths": eachKey(unlessNew(Breaking), nil)})
	old, now := components(before), components(after)
	for _, section := range keysOf(old, now) {
		judge := unlessNew(Breaking)
		switch section {
		case "examples":
			judge = is(Description)
		case "securitySchemes":
			judge = securityScheme
		}
		// What an operation uses is compared there.
		used := rules{}
		for _, name := range keysOf(document.Get[document.Object](old[section]), document.Get[document.Object](now[section])) {
			if isUsed(before, section, name) || document.Get[any](old[section], name) == nil && isUsed(after, section, name) {
				used[name] = nil
			}
		}
		eachKey(judge, used)(c, v, section, old[section], now[section])
	}
}

// components returns a document's components, under 3.0's names, without the schemas.
func components(d *api.Document) document.Object {
	if d.IsSwagger() {
		return document.Object{"parameters": d.Root["parameters"], "responses": d.Root["responses"], "securitySchemes": d.Root["securityDefinitions"]}
	}
	return api.Without(document.Get[document.Object](d.Root, "components"), "schemas")
}

func isUsed(d *api.Document, section, name string) bool {
	return d.Used[document.Pointer("#", section, name)] || d.Used[document.Pointer("#/components", section, name)]
}

// addressRules are for the keys that say where operations are served.
var addressRules = rules{"host": is(Breaking), "basePath": implying("/", is(Breaking)), "schemes": schemes, "servers": servers}

// address compares where an operation is served. What it only inherits is reported at its document, unless it has moved to another.
func (c *comparer) address(v visit, before, after *api.Operation, hasMoved bool) {
	sides := [2]document.Object{{}, {}}
	for key := range addressRules {
		isOwn := before.Keywords[key] != nil || after.Keywords[key] != nil || before.PathKeywords[key] != nil || after.PathKeywords[key] != nil
		for i, o := range []*api.Operation{before, after} {
			for _, from := range []document.Object{o.Document.Root, o.PathKeywords, o.Keywords} {
				if from[key] != nil && (isOwn || hasMoved) {
					sides[i][key] = from[key]
				}
			}
		}
	}
	c.object(v, "", sides[0], sides[1], addressRules)
}

// schemes is the rule for a list of URL schemes. Without a list, the scheme is the one that the document was fetched with,
// which can't be known.
func schemes(c *comparer, v visit, what string, before, after any) {
	if before == nil {
		c.changed(v, always(Look), what, before, after)
	} else {
		offers(c, v, what, before, after)
	}
}

func servers(c *comparer, v visit, what string, before, after any) {
	orRoot := func(value any) []any {
		if list := document.Get[[]any](value); len(list) > 0 {
			return withoutProse(list)
		}
		return []any{document.Object{"url": "/"}}
	}
	if old, now := orRoot(before), orRoot(after); missing(old, now) == nil && missing(now, old) == nil {
		c.changed(v, always(Description), what, before, after)
	} else {
		offers(c, v, what, old, now)
	}
}

// fragments reports any change to a fragment as a break, since its effect on other files can't be known here.
func (c *comparer) fragments(before, after []*api.Fragment) {
	byFile := func(fragments []*api.Fragment) map[string][]any {
		roots := map[string][]any{}
		for _, f := range fragments {
			roots[f.File] = append(roots[f.File], f.Root)
		}
		return roots
	}
	old, now := byFile(before), byFile(after)
	for _, file := range keysOf(old, now) {
		if !isSame(old[file], now[file]) {
			c.add(visitTo(Place{Kind: file}, inRequest), always(Breaking), "file", old[file], now[file], "the file changed, and is a patch, or a part of another; %s", unjudged)
		}
	}
}
