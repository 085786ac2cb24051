name: nothing is evicted from a target that has gone silent
options: {maxFactAge: 10m}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: p}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 900}]}
steps:
  - at: 9m59s
    expect:
      coming: [Pod/default/p]
      held: []
  - at: 20m
    expect:
      evicted: []
      held: [{workload: Pod/default/p, rule: hold-eviction-from-silent-target}]
  - at: 21m
    apply:
      - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
    expect:
      evicted: [{workload: Pod/default/p, at: 15m}]
---
name: one silent target does not hold evictions from a target that is still heard of
options: {maxFactAge: 10m}
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: silent}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - at: 20m
    apply:
      - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
    expect: {evicted: [Pod/default/p], held: []}
