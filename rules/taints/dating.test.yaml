name: a taint dates from its timeAdded, or from when it was first seen
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute, timeAdded: "2025-12-31T23:59:00Z"}]}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: q}
    spec: {nodeName: b, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
steps:
  - at: 2m
    apply:
      - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: k, effect: NoExecute}]}}
    expect:
      coming: [{workload: Pod/default/p, at: 4m}, {workload: Pod/default/q, at: 5m}]
