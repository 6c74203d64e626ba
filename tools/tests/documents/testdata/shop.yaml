openapi: 3.0.3
info: {title: Shop, version: "1"}
tags:
- {name: orders, description: What customers have bought.}
paths:
  /health:
    get:
      responses:
        "204": {description: The shop is up.}
  /orders/{id}:
    parameters:
    - {name: id, in: path, required: true, description: "The order's {number}.", schema: {type: integer, minimum: 1}}
    get:
      operationId: getOrder
      summary: Read an order
      tags: [orders]
      parameters:
      - {name: X-Request-ID, in: header, schema: {type: string, default: ""}}
      responses:
        "200":
          description: The order.
          headers:
            ETag: {description: Its revision., schema: {type: string}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Order"}}
            application/yaml: {schema: {$ref: "#/components/schemas/Order"}}
            text/csv: {schema: {type: string}}
    put:
      operationId: payOrder
      deprecated: true
      tags: [orders]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                with: {oneOf: [{$ref: "#/components/schemas/Card"}, {type: string, pattern: "^(cash|gift)$"}]}
      responses:
        default: {description: What went wrong.}
components:
  schemas:
    Card:
      type: object
      properties: {number: {type: string}}
    Order:
      type: object
      description: |-
        An order {of} <things>. See https://example.com/a_b.
        - `a|b`
        - c

        ```
        if (a) {
          b | c
        }
        ```
      properties:
        parent: {$ref: "#/components/schemas/Order"}
        total: {type: number}
