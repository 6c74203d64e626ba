package compare

import (
	"strings"
	"testing"
)

const shop = `swagger: "2.0"
info: {title: Shop, version: "1"}
basePath: /api
security: [{key: []}]
securityDefinitions: {key: {type: apiKey, name: k, in: header, description: Ask.}}
parameters: {fuel: {name: fuel, in: query, type: string, enum: [gas, wood]}, spare: {name: s, in: query}}
paths:
  /ovens/{id}:
    parameters: [{name: id, in: path, required: true, type: string}]
    put:
      operationId: put
      parameters: [{$ref: "#/parameters/fuel"}, {name: X-Trace, in: header, type: string}, {name: b, in: body, schema: {$ref: "#/definitions/In"}}]
      responses:
        200: {description: OK, headers: {ETag: {type: string, maxLength: 9}}, schema: {$ref: "#/definitions/Out"}}
        404: {description: Gone}
definitions:
  In: {properties: {in: {maximum: 1}, both: {$ref: "#/definitions/Both"}}}
  Out: {properties: {out: {maximum: 2}, go: {default: 0}, both: {$ref: "#/definitions/Both"}}, required: [out, go]}
  Both: {properties: {b: {maximum: 3}}}
`

func TestOperations(t *testing.T) {
	checkEdits(t, shop,
		e("", "", "{id}", "{name}", "name: id", "name: name", "X-Trace", "x-trace", "name: b,", "name: body,", "Out", "Result", "fuel: {", "f: {", "/fuel", "/f"),
		e("breaking basePath", "breaking basePath", "/api", "/v2"),
		e("description info.version", "description info.version", `"1"`, `"2"`),
		e("breaking operationId", "breaking operationId", "Id: put", "Id: replace"),
		e("breaking parameters.spare", "breaking parameters.spare", "name: s,", "name: t,"),
		e("breaking query parameter fuel enum", "look query parameter fuel enum", "gas, wood", "gas"),
		e("breaking query parameter fuel required", "compatible query parameter fuel required", "name: fuel,", "name: fuel, required: true,"),
		e("breaking query parameter k parameter", "breaking query parameter k parameter", "[{$ref", "[{name: k, in: query, required: true}, {$ref"),
		e("breaking body required", "compatible body required", "in: body", "in: body, required: true"),
		e("breaking body media type; compatible body media type", "-", "basePath:", "consumes: [text/xml]\nbasePath:"),
		e("compatible response 404 response", "compatible response 404 response", "404: {description: Gone}", ""),
		e("breaking response 200 response; look response 201 response", "-", "200", "201"),
		e("breaking response 200 header ETag maxLength", "compatible response 200 header ETag maxLength", "maxLength: 9", "maxLength: 10"),
		e("breaking security", "compatible security", "key: []", "key: [admin]"),
		e("compatible security", "breaking security", "{key: []}", "{key: []}, {other: []}"),
		e("breaking securitySchemes.key", "breaking securitySchemes.key", "name: k,", "name: j,"),
		e("description securitySchemes.key", "description securitySchemes.key", "Ask.", "Ask us."),
	)
}

func TestDirections(t *testing.T) {
	checkEdits(t, shop,
		e("compatible .in maximum", "breaking .in maximum", "maximum: 1", "maximum: 5"),
		e("breaking .out maximum", "compatible .out maximum", "maximum: 2", "maximum: 5"),
		e("breaking .b maximum", "breaking .b maximum", "maximum: 3", "maximum: 5"),
		e("breaking .out required", "compatible .out required", "[out, go]", "[go]"),
		e("look .go required; compatible .go default", "-", "[out, go]", "[out]", "default: 0", ""),
		e("breaking .go required", "-", "[out, go]", "[out]"),
		e("compatible .new field", "breaking .new field", "[out, go]", "[out, go, new]", "{out:", "{new: {}, out:"),
		e("compatible .id field", "breaking .id field", "{properties: {b:", "{required: [id], properties: {id: {readOnly: true}, b:"),
		e("breaking response 200 type", "breaking response 200 type", `schema: {$ref: "#/definitions/Out"}`, "schema: {type: string}"),
		// The response gets a type of its own, which only it is judged by.
		e("compatible .both.b required", "-", `"#/definitions/Both"}}, required`, `"#/definitions/Own"}}, required`, "  Both:", "  Own: {properties: {b: {maximum: 3}}, required: [b]}\n  Both:"),
	)
	alpha := strings.Replace(shop, "/ovens", "/v1alpha1/ovens", 1)
	checkEdits(t, alpha, e("alpha .out maximum", "-", "maximum: 2", "maximum: 5"), e("alpha operation; compatible operation", "-", "put:", "post:"))
}

func TestWhereAnOperationIsServed(t *testing.T) {
	checkEdits(t, "openapi: 3.0.3\nservers: [{url: /v1}]\npaths: {'/copy/{from}/{to}': {get: {}}}\n",
		e("", "", "get: {}", "get: {servers: [{url: /v1}]}"),
		e("breaking servers; compatible servers", "-", "get: {}", "get: {}, servers: [{url: /}]"),
		e("breaking operation", "-", "{from}/{to}", "{to}/{from}"),
	)
	checkEdits(t, "swagger: '2.0'\nschemes: [http, https]\npaths: {/a: {get: {}}}\n", e("breaking schemes", "compatible schemes", "get: {}", "get: {schemes: [https]}"))
}

func TestSharedPartsAreReportedOnce(t *testing.T) {
	const operation = "{get: {responses: {400: {$ref: '#/responses/E'}, 500: {$ref: '#/responses/E'}}}}"
	checkEdits(t, "swagger: '2.0'\nresponses: {E: {schema: {properties: {a: {type: string}}}}}\npaths: {/a: "+operation+", /b: "+operation+"}",
		e("breaking response 400 .a type", "-", "string", "integer"))
}

func TestSwaggerAndOpenAPIAgree(t *testing.T) {
	equal(t, summary(diff(t, `swagger: "2.0"
paths: {/a: {post: {
  parameters: [{name: q, in: query, type: array, items: {type: string}}, {name: b, in: body, required: true, schema: {type: string}}],
  responses: {200: {description: OK, schema: {type: integer}}}}}}
`, `openapi: 3.0.3
paths: {/a: {post: {
  parameters: [{name: q, in: query, explode: false, schema: {type: array, items: {type: string}}}], requestBody: {required: true, content: {application/json: {schema: {type: string}}}},
  responses: {200: {description: OK, content: {application/json: {schema: {type: integer}}}}}}}}
`)), "")
}
