name: a node that would evict the pod again is no destination
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}, spec: {taints: [{key: j, effect: NoExecute}]}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: brief}
    spec: {nodeName: a, tolerations: [{key: j, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: lasting}, spec: {nodeName: a, tolerations: [{key: j}]}}
steps:
  - {expect: {held: [Pod/default/brief], evicted: [Pod/default/lasting]}}
---
name: nor is one whose taint only waits for its delay
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {requireDestination: true}}
  - apiVersion: taintwise/v1alpha1
    kind: TaintPolicy
    metadata: {name: g}
    spec:
      targetKind: Node
      addOnConditions: [{conditionType: Sick, operator: In, statusValues: ["True"]}]
      addAfter: "5m"
      taints: [{key: sick, effect: NoExecute}]
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - {condition: {Node/b: "Sick=True"}, taint: {Node/a: "k:NoExecute"}, expect: {held: [Pod/default/p, Node/b]}}
