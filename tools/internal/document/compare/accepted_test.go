package compare

import (
	"fmt"
	"strings"
	"testing"
)

func TestAccepted(t *testing.T) {
	const shared, line = "description: d, maximum: ", "x.io/v1 %s .f: maximum: 2 -> 1\n"
	report := diff(t, crd("A", "v1", shared+"2")+crd("B", "v1", shared+"2"), crd("A", "v1", shared+"1")+crd("B", "v1", shared+"1"))
	clean := "# Agreed.\n" + fmt.Sprintf(line, "B") + "\n" + fmt.Sprintf(line, "Stale")
	for _, text := range []string{clean, "\ufeff" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n")} {
		list, err := ReadAccepted(write(t, "list", text))
		unlisted, stale := list.Compare(report)
		equal(t, fmt.Sprint(err, len(unlisted), stale), "<nil> 1 [4]")
		equal(t, string(list.Rewrite(report)), "# Agreed.\n"+fmt.Sprintf(line, "B")+"\n"+fmt.Sprintf(line, "A"))
	}
	if _, err := ReadAccepted(write(t, "list", "\nmy notes\n")); !strings.Contains(fmt.Sprint(err), "list:2: ") {
		t.Errorf("a file that is no list gave %v", err)
	}
}

func TestAListAcceptsNoOtherBreakWithinAllOf(t *testing.T) {
	report := diff(t, crd("K", "v1", "allOf: [{properties: {a: {}}}, {properties: {b: {}}}]"), crd("K", "v1", "properties: {a: {}}"))
	unlisted, _ := Accepted{"x.io/v1 K .f: allOf: 2 -> 0"}.Compare(report)
	equal(t, summary(unlisted), "breaking .f.b field")
}

// Each list is as e182795 wrote it.
func TestReleasedLists(t *testing.T) {
	const head = "swagger: '2.0'\npaths: {'/a/{x}': {get: {responses: {200: {schema: {$ref: '#/definitions/A'}}}}}}\ndefinitions:\n  R: {type: object}\n  A: "
	const lone = "swagger: '2.0'\ndefinitions:\n  B: {properties: {x: {$ref: '#/definitions/A'}}}\n  "
	for _, c := range []struct{ before, after, list string }{
		{head + `{properties: {a: {default: ""}}}`, head + "{properties: {a: {}}}", `A .a: default: "" -> none`},
		{head + "{properties: {}}", head + "{properties: {b: {}}, required: [b]}", `A .b: field: none -> "b"`},
		{head + "{additionalProperties: true}", head + "{x-go-type: T}", "A: additionalProperties: true -> none\nA: x-go-type: none -> \"T\""},
		{head + "{$ref: '#/definitions/R', type: object}", head + "{$ref: '#/definitions/R'}", `A: type: "object" -> none`},
		{head + "{}", strings.NewReplacer("A", "B", "{x}", "{y}").Replace(head) + "{}", "A: type: \"A\" -> none\nGET /a/{x}: operation: \"GET /a/{x}\" -> none"},
		{crd("K", "v1", "allOf: [{enum: [a, b]}, {enum: [a, b]}]"), crd("K", "v1", "enum: [a]"), "x.io/v1 K .f: allOf: 2 -> 0\nx.io/v1 K .f: enum: none -> [\"a\"]"},
		{crd("K", "v1", "x-kubernetes-validations: [{rule: a>1}]"), crd("K", "v1", "x-kubernetes-validations: [{rule: a > 1}]"), `x.io/v1 K .f: CEL rule: "a>1" -> "a > 1"`},
		{crd("K", "v1", "allOf: [{minimum: 1}, {maximum: 2}]"), crd("K", "v1", "allOf: [{maximum: 2}, {minimum: 1}]"), "x.io/v1 K .f: maximum: none -> 2\nx.io/v1 K .f: minimum: none -> 1"},
		{lone + "A: {items: {type: string}}", strings.Replace(lone, "/A", "/Z", 1) + "Z: {items: {type: integer}}", "A: type: \"A\" -> none\nB .x[*]: type: \"string\" -> \"integer\""},
		{crd("K", "v1", "properties: {a: {}}"), crd("K", "v1", "properties: {b: {}}, required: [b]"), "x.io/v1 K .f.a: field: \"a\" -> none\nx.io/v1 K .f.b: field: none -> \"b\""},
	} {
		if unlisted, stale := Accepted(strings.Split(c.list, "\n")).Compare(diff(t, c.before, c.after)); unlisted != nil || stale != nil {
			t.Errorf("%s\nhas the stale lines %v, and lacks:\n%s", c.list, stale, unlisted.Render(Options{}))
		}
	}
}
