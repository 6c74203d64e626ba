swagger: "2.0"
info:
  title: Shop
  version: v1
basePath: /shop/api/v1
consumes: [application/json]
produces: [application/json]
securityDefinitions:
  token: {type: apiKey, in: header, name: Authorization}
security:
  - token: []
parameters:
  name: {name: name, in: path, required: true, type: string}
responses:
  failure:
    description: The request failed.
    schema: {$ref: "#/definitions/Failure"}
paths:
  /orders/{name}:
    get:
      operationId: readOrder
      parameters:
        - $ref: "#/parameters/name"
      responses:
        200:
          description: The order.
          schema: {$ref: "#/definitions/v1.Order"}
        default: {$ref: "#/responses/failure"}
definitions:
  Failure:
    type: object
    properties:
      status: {$ref: "#/definitions/Status"}
