apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: evictionguards.policy.taintwise.io
spec:
  group: policy.taintwise.io
  scope: Cluster
  names: {kind: EvictionGuard, plural: evictionguards, categories: [taintwise]}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: "Holds evictions back."
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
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
                haltAboveUnhealthy:
                  description: "Hold all evictions while more targets of that kind than this are not Ready."
                  x-kubernetes-int-or-string: true
                  minimum: 0
                  pattern: "^(100|[0-9]{1,2})%$"
                requireDestination: {description: "Hold a workload that no other target admits.", type: boolean}
                respectDisruptionBudgets:
                  description: "Charge each eviction of a pod to its disruption budgets."
                  type: boolean
                maxEvictions:
                  description: "The most evictions in any period of length per."
                  type: integer
                  minimum: 0
                per:
                  description: "Default: 5m."
                  type: string
                  pattern: "^(0|([0-9]+(\\.[0-9]+)?(ns|us|ms|s|m|h))+)$"
                windows:
                  description: "Evict only within these."
                  type: array
                  minItems: 1
                  items:
                    type: object
                    required: [from, to]
                    properties:
                      days:
                        description: "The days on which it opens. Default: all."
                        type: array
                        minItems: 1
                        items: {type: string, enum: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]}
                      from: {type: string, pattern: "^([01]?[0-9]|2[0-3]):[0-5][0-9]$"}
                      to: {type: string, pattern: "^(([01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)$"}
                      timeZone: {description: "Such as Europe/Berlin. Default: UTC.", type: string}
                frozen: {description: "Hold every eviction.", type: boolean}
                order:
                  description: "Who goes first under a cap. Default: Deadline."
                  type: string
                  enum: [Deadline, LowestPriority, HighestOrdinal]
                emergencyTaints:
                  description: "Evictions for these pass windows and maxEvictions. Each a key, key=value, or a prefix that ends in *."
                  type: array
                  items: {type: string}
