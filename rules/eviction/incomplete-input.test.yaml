name: a missing target gets a warning until it arrives
given:
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect:
      warnings: [no Cluster and no Node, workloads run on Node/a]
  - apply:
      - {apiVersion: v1, kind: Node, metadata: {name: a}}
    expect:
      warnings: []
---
name: a binding with no applied placement gets a warning under a NoExecute taint
given:
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    status: {conditions: [{type: Ready, status: "True"}]}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect:
      warnings: []
  - taint: {Cluster/c: "k:NoExecute"}
    expect:
      warnings: [applied-placement]
---
name: in one evaluation, a deadline on an undated taint gets a warning
options: {once: true}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Node
    metadata: {name: b}
    spec: {taints: [{key: k, effect: NoExecute, timeAdded: "2026-01-01T00:00:00Z"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: q}
    spec: {nodeName: b, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
steps:
  - expect:
      warnings: ["Node/a: spec.taints"]
