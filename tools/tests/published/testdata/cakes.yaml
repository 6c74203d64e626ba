# Each thing that a server publishes otherwise than the CRD has it, or that a plain JSON Schema judges otherwise.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cakes.my-shop.io}
spec:
  group: my-shop.io
  scope: Namespaced
  names: {kind: Cake, plural: cakes}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.layers, statusReplicasPath: .status.layers}
    selectableFields: [{jsonPath: .spec.flavor}]
    schema:
      openAPIV3Schema:
        type: object
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 10}}}
          spec:
            type: object
            required: [flavor, layers]
            properties:
              flavor: {type: string, enum: [plain, lemon], nullable: false}
              layers: {type: integer, format: int32, minimum: 0, exclusiveMinimum: true, default: 2}
              port: {anyOf: [{type: integer}, {type: string}], x-kubernetes-int-or-string: true, default: 80}
              bare: {x-kubernetes-int-or-string: true}
              both:
                allOf: [{anyOf: [{type: integer}, {type: string}]}, {anyOf: [{minimum: 1}, {pattern: '^\d+%$'}]}]
                x-kubernetes-int-or-string: true
              level: {x-kubernetes-int-or-string: true, enum: [1, 2, max], default: 1}
              maybe: {type: string, nullable: true}
              code: {type: string, pattern: '(?i)^[[:alpha:]]+\z'}
              raw: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              held: {type: object, x-kubernetes-embedded-resource: true, properties: {spec: {type: object, properties: {}}}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
              json: {nullable: true, x-kubernetes-preserve-unknown-fields: true}
              probe: {type: object, default: {port: 8080}, required: [], properties: {port: {x-kubernetes-int-or-string: true}}}
              # As in Gateway API: the default decides between the branches.
              address:
                type: object
                properties: {type: {type: string, default: IP}, value: {type: string}}
                oneOf:
                - properties: {type: {enum: [IP]}, value: {anyOf: [{format: ipv4}, {format: ipv6}]}}
                - properties: {type: {not: {enum: [IP]}}}
          status:
            type: object
            required: [layers]
            properties: {layers: {type: integer}}
  - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ovens.3d.k8s.io, annotations: {api-approved.kubernetes.io: unapproved}}
spec:
  group: 3d.k8s.io
  scope: Cluster
  names: {kind: Oven, listKind: Bakery, plural: ovens}
  versions:
  - {name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
