apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: taintpolicies.policy.taintwise.io
spec:
  group: policy.taintwise.io
  scope: Cluster
  names: {kind: TaintPolicy, plural: taintpolicies, categories: [taintwise]}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: "Adds and removes taints on conditions, with delays and a cap."
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [targetKind, taints]
              properties:
                targetKind: {type: string, enum: [Node, Cluster]}
                selector:
                  description: "The labels of the targets. Default: all."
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
                addOnConditions:
                  description: "The taints are added when all of these hold."
                  type: array
                  items:
                    type: object
                    required: [conditionType, operator, statusValues]
                    properties:
                      conditionType: {type: string}
                      operator: {type: string, enum: [In, NotIn]}
                      statusValues:
                        type: array
                        minItems: 1
                        items: {type: string, enum: ["True", "False", Unknown]}
                addAfter:
                  description: "How long they must have held, such as 5m."
                  type: string
                  pattern: "^(0|([0-9]+(\\.[0-9]+)?(ns|us|ms|s|m|h))+)$"
                removeOnConditions:
                  description: "The taints are removed when all of these hold."
                  type: array
                  items:
                    type: object
                    required: [conditionType, operator, statusValues]
                    properties:
                      conditionType: {type: string}
                      operator: {type: string, enum: [In, NotIn]}
                      statusValues:
                        type: array
                        minItems: 1
                        items: {type: string, enum: ["True", "False", Unknown]}
                removeAfter:
                  description: "How long they must have held, such as 3m."
                  type: string
                  pattern: "^(0|([0-9]+(\\.[0-9]+)?(ns|us|ms|s|m|h))+)$"
                evictAfter:
                  description: "Evict what does not tolerate a NoSchedule taint of this policy, this long after it is added."
                  type: string
                  pattern: "^(0|([0-9]+(\\.[0-9]+)?(ns|us|ms|s|m|h))+)$"
                maxTainted:
                  description: "The most targets to taint: a number, or a percentage of those selected."
                  x-kubernetes-int-or-string: true
                  minimum: 0
                  pattern: "^(100|[0-9]{1,2})%$"
                taints:
                  type: array
                  minItems: 1
                  items:
                    type: object
                    required: [key, effect]
                    properties:
                      key: {type: string}
                      value: {type: string}
                      effect: {type: string, enum: [NoSchedule, PreferNoSchedule, NoExecute]}
