kind: CustomResourceDefinition
spec:
  group: x.io
  names: {kind: Odd}
  versions:
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 3}}}
          spec:
            type: object
            required: [negative, fraction, step, version, long, when, set, labels, quantity, choice, both]
            properties:
              note: {type: string, description: "<script>window.ran = 1</script> a | b `c` [d](e)\n\n# f"}
              a.b c: {type: object, properties: {inner: {type: string}}}
              negative: {type: integer, maximum: -3, exclusiveMaximum: true}
              fraction: {type: number, minimum: 0, maximum: 0.5, exclusiveMinimum: true, exclusiveMaximum: true}
              step: {type: integer, minimum: 11, multipleOf: 5}
              version: {type: string, pattern: '^v\d+\.\d{2}(-(rc|beta)[1-9])?$'}
              long: {type: string, minLength: 12, maxLength: 12, pattern: '^[A-F]+-[0-9]*$'}
              when: {type: string, format: date-time}
              set: {type: array, minItems: 3, uniqueItems: true, items: {type: string, pattern: '^[a-z]+$'}}
              labels: {type: object, minProperties: 2, additionalProperties: {type: integer, minimum: 7}}
              quantity: {anyOf: [{type: integer}, {type: string}], x-kubernetes-int-or-string: true, pattern: '^\d+Mi$'}
              choice: {type: object, properties: {a: {type: boolean}, b: {type: boolean}}, oneOf: [{required: [a]}, {required: [b]}]}
              both: {type: string, allOf: [{minLength: 9}, {maxLength: 10}]}
              proxyURL: {type: string, maxLength: 5}
              proxyUrl: {type: string, maxLength: 3}
              ends: {type: string, allOf: [{pattern: ^a}, {pattern: b$}], x-kubernetes-validations: [{rule: self != 'ab', message: should}]}
              free: {type: object, x-kubernetes-preserve-unknown-fields: true}
              grid:
                type: array
                maxItems: 3
                x-kubernetes-validations: [{rule: self.size() != 2, message: a bad size}]
                items:
                  type: array
                  maxItems: 1
                  items: {type: string}
                  x-kubernetes-validations:
                  - {rule: self.size() != 0, message: a bad size}
                  - {rule: self.size() == 1, messageExpression: "self.size() > 1 ? 'a long row' : 'a short row'"}
              limits:
                type: object
                additionalProperties:
                  type: object
                  description: A limit has two bounds.
                  properties: {least: {type: integer}, most: {type: integer, maximum: 2}}
                  x-kubernetes-validations:
                  - {rule: self.most != 13}
                  - {rule: self.least <= self.most, message: least is above most, fieldPath: .least}
                  - {rule: self.most < 7 || self.least < 7, messageExpression: "'%d is more than a node has'.format([self.most])"}
        description: |-
          import fs from "fs"

          export const {minutes} = <template> & {/* a */} *b* _c_ ![d](https://example.com/{e}_(f)?g&copy;) me@example.com

          - {one} `{two}` [three](javascript:alert(1))

            1. import four
            2. </li>

          For example:

          	timer: {5m} | <b>
          	  ```

          ===
