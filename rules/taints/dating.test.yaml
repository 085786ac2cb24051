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
---
name: a taint does not take the age of the same taint on another node, or of another on its own
given:
  - &node {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {<<: *node, metadata: {name: dated}, spec: {}}
  - {<<: *node, metadata: {name: undated}, spec: {}}
  - {<<: *node, metadata: {name: second}, spec: {taints: [{key: j, effect: NoSchedule}]}}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: dated, tolerations: &timed [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}
  - {<<: *pod, metadata: {name: q}, spec: {nodeName: undated, tolerations: *timed}}
  - {<<: *pod, metadata: {name: r}, spec: {nodeName: second, tolerations: *timed}}
steps:
  - at: 2m
    apply:
      - {<<: *node, metadata: {name: dated}, spec: {taints: [{key: k, effect: NoExecute, timeAdded: "2026-01-01T00:01:00Z"}]}}
      - {<<: *node, metadata: {name: undated}}
      - {<<: *node, metadata: {name: second}, spec: {taints: [{key: j, effect: NoSchedule}, {key: k, effect: NoExecute}]}}
    expect:
      coming: [{workload: Pod/default/p, at: 6m}, {workload: Pod/default/q, at: 7m}, {workload: Pod/default/r, at: 7m}]
