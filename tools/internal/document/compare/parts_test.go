package compare

import (
	"strings"
	"testing"
)

// withBody returns a document whose one request has a schema. In it and in the definitions, @A refers to A.
func withBody(schema, definitions string) string {
	text := "openapi: 3.0.3\npaths: {/a: {post: {requestBody: {content: {a/b: {schema: " + schema + "}}}}}}\ncomponents: {schemas: {" + definitions + "}}"
	for _, name := range []string{"A", "B", "C"} {
		text = strings.ReplaceAll(text, "@"+name, "{$ref: '#/components/schemas/"+name+"'}")
	}
	return text
}

func TestSchemasOfSeveralParts(t *testing.T) {
	const a, b = "A: {properties: {a: {}}}", "B: {properties: {b: {}}}"
	for _, c := range []struct{ before, after, want string }{
		{withBody("{allOf: [@A, @B]}", a+","+b), withBody("{allOf: [@B, @A]}", a+","+b), ""},
		{withBody("{oneOf: [@A, @B]}", a+","+b), withBody("{oneOf: [@B, @A]}", a+","+b), ""},
		{withBody("{oneOf: [{required: [a, b]}, {}]}", ""), withBody("{oneOf: [{x-go-name: N}, {required: [b, a]}]}", ""), "description body oneOf"},
		{withBody("{oneOf: [{properties: {title: {}}}]}", ""), withBody("{oneOf: [{properties: {}}]}", ""), "breaking body oneOf"},
		{withBody("{}", ""), withBody("{readOnly: false}", ""), ""},
		{withBody("{}", ""), withBody("{additionalProperties: {additionalProperties: {type: integer}}}", ""), "breaking body additionalProperties"},
		// A keyword beside a reference doesn't replace the definition's.
		{withBody("{allOf: [@A], required: [x]}", "A: {}"), withBody("{allOf: [@B], required: [x]}", "B: {required: [id]}"), "breaking body .id required"},
		{withBody("{maxLength: 9}", ""), withBody("{allOf: [@A], maxLength: 9}", "A: {maxLength: 3}"), "breaking body allOf"},
		// Two parts speak of one field.
		{withBody("{allOf: [@A]}", a), withBody("{allOf: [@A], properties: {a: {maxLength: 3}}}", a), "breaking body .a field"},
		{withBody("{allOf: [@C, @A]}", a+", C: {}"), withBody("{allOf: [@C, @A]}", a+", C: {properties: {a: {maxLength: 3}}}"), "breaking body .a maxLength; compatible .a field"},
		{withBody("{allOf: [@A, {properties: {b: {}}}]}", "A: {}"), withBody("{allOf: [@A, {}]}", "A: {properties: {b: {}}}"), "compatible .b field"},
		// A request may now match both choices.
		{withBody("{oneOf: [@A, @B]}", "A: {required: [a]}, "+b), withBody("{oneOf: [@A, @B]}", "A: {}, "+b), "breaking .a required"},
		{withBody("{anyOf: [@A, @B]}", "A: {required: [a]}, "+b), withBody("{anyOf: [@A, @B]}", "A: {}, "+b), "compatible .a required"},
	} {
		if got := summary(diff(t, c.before, c.after)); got != c.want {
			t.Errorf("%s\n%s\ngave %q, and not %q", c.before, c.after, got, c.want)
		}
	}
}

func TestDefinitionsThatAreUsedIndirectly(t *testing.T) {
	response := func(schema, definitions string) string {
		return strings.NewReplacer("requestBody:", "responses: {200:", "}\ncomponents", "}}\ncomponents").Replace(withBody(schema, definitions))
	}
	optional := e("breaking .b required", "-", "required: [b]", "")
	checkEdits(t, response("@A", "A: {discriminator: {propertyName: t}}, B: {allOf: [@A, {required: [b]}]}"), optional, e("breaking type; compatible type", "-", "B:", "C:"))
	checkEdits(t, response("{oneOf: [@A], discriminator: {propertyName: t}}", "A: {}"), e("breaking type; compatible type", "-", "A:", "C:", "/A", "/C"))
	checkEdits(t, response("{oneOf: [@A], discriminator: {propertyName: t, mapping: {a: '#/components/schemas/A'}}}", "A: {}"), e("", "", "A:", "C:", "/A", "/C"))
	checkEdits(t, response("{$ref: '#/components/schemas/B/properties/b'}", "B: {properties: {b: {}}, required: [b]}"), optional)
	checkEdits(t, strings.Replace(withBody("{}", "B: {required: [b]}"), "post: {", "post: {callbacks: {c: {$ref: '#/components/schemas/B'}}, ", 1), optional)
}
