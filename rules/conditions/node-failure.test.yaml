name: a swap between not-ready and unreachable restarts no countdown
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
steps:
  - at: 1m
    condition: {Node/a: Ready=False}
    expect:
      coming: [{workload: Pod/default/p, at: 6m, taint: "node.kubernetes.io/not-ready:NoExecute"}]
  - at: 3m
    condition: {Node/a: Ready=Unknown}
    expect:
      coming: [{workload: Pod/default/p, at: 6m, taint: "node.kubernetes.io/unreachable:NoExecute"}]
  - at: 4m
    condition: {Node/a: Ready=True}
    expect:
      coming: []
      taints:
        Node/a: []
---
name: a node with no Ready condition is left as it is
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, status: {conditions: [{type: Ready, status: "True"}]}}
steps:
  - expect:
      added: []
      removed: []
