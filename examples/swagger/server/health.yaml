# An endpoint that the proxy in front of the service answers.
swagger: "2.0"
paths:
  /healthz:
    get:
      operationId: health
      responses:
        "200": {description: The service is up.}
