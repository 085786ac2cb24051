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
---
name: each node counts from its own failure, whatever older taints it carries
given:
  - &node
    apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec:
      taints:
        - {key: k, effect: NoExecute}
        - {key: node.kubernetes.io/not-ready, effect: PreferNoSchedule}
        - {key: node.kubernetes.io/unreachable, effect: PreferNoSchedule}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {<<: *node, metadata: {name: b}}
  - {<<: *node, metadata: {name: up}}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec:
      nodeName: a
      tolerations: &tolerations [{key: k, operator: Exists}, {operator: Exists, effect: NoExecute, tolerationSeconds: 300}]
  - {<<: *pod, metadata: {name: q}, spec: {nodeName: b, tolerations: *tolerations}}
steps:
  - at: 1m
    condition: {Node/a: Ready=False}
  - at: 2m
    condition: {Node/b: Ready=Unknown}
    expect:
      coming: [{workload: Pod/default/p, at: 6m}, {workload: Pod/default/q, at: 7m}]
  - at: 3m
    condition: {Node/a: Ready=Unknown}
    expect:
      coming: [{workload: Pod/default/p, at: 6m}, {workload: Pod/default/q, at: 7m}]
      removed: []
---
name: only a node's own Ready=True clears its failure taints, and it clears no others
given:
  - apiVersion: v1
    kind: Node
    metadata: {name: up}
    spec: {taints: [{key: k, effect: NoExecute}, {key: node.kubernetes.io/not-ready, effect: PreferNoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - &down
    apiVersion: v1
    kind: Node
    metadata: {name: down}
    spec: {taints: [{key: node.kubernetes.io/not-ready, value: old, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {<<: *down, metadata: {name: silent}, status: {conditions: [{type: KernelDeadlock, status: "True"}]}}
  - <<: *down
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
steps:
  - expect:
      removed: []
      taints:
        Node/down: ["node.kubernetes.io/not-ready=old:NoExecute", "node.kubernetes.io/not-ready:NoSchedule"]
---
name: a failed node has nothing to swap when only another node carries the other taint
options: {once: true}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: up}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: down}, status: {conditions: [{type: Ready, status: "False"}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: silent}
    spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute}]}
steps:
  - expect:
      facts:
        TaintWish:
          - {target: Node/down, taint: "node.kubernetes.io/not-ready:NoSchedule", removes: false}
          - {target: Node/down, taint: "node.kubernetes.io/not-ready:NoExecute", removes: false}
          - {target: Node/silent, taint: "node.kubernetes.io/unreachable:NoExecute", removes: false}
