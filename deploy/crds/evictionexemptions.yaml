apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: evictionexemptions.policy.taintwise.io
spec:
  group: policy.taintwise.io
  scope: Cluster
  names: {kind: EvictionExemption, plural: evictionexemptions, categories: [taintwise]}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: "Exempts workloads from evictions."
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                taints:
                  description: "Each a key, key=value, or a prefix that ends in *. Default: all."
                  type: array
                  items: {type: string}
                namespaces:
                  description: "The namespaces of the workloads. Default: all."
                  type: array
                  items: {type: string, pattern: "^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$"}
                selector:
                  description: "The labels of the workloads. Default: all."
                  type: object
                  properties:
                    matchLabels: {type: object, additionalProperties: {type: string}}
                    matchExpressions:
                      type: array
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string}
                          operator: {type: string, enum: [In, NotIn, Exists, DoesNotExist]}
                          values: {type: array, items: {type: string}}
                expires:
                  description: "When the exemption ends. Default: never."
                  type: string
                  format: date-time
