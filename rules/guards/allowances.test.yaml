name: a budget with no status is worked out from its spec and its pods, and a percentage is rounded up
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Node, metadata: {name: b}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 50%, selector: {}}
  - apiVersion: v1
    kind: PodList
    items:
      - metadata: {name: p, ownerReferences: &web [{kind: ReplicaSet, name: web, uid: web, controller: true}]}
        spec: {nodeName: a}
        status: &ready {phase: Running, conditions: [{type: Ready, status: "True"}]}
      - {metadata: {name: q, ownerReferences: *web}, spec: {nodeName: a}, status: *ready}
      - {metadata: {name: r, ownerReferences: *web}, spec: {nodeName: b}, status: *ready}
steps:
  - expect: {evicted: [Pod/default/p], held: [Pod/default/q]}
  - apply:
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web}
        spec: {maxUnavailable: 50%, selector: {}}
    expect: {evicted: [Pod/default/p, Pod/default/q], held: []}
---
name: a status that is older than the spec allows nothing, and places go with their budget
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web, generation: 2}
    spec: {maxUnavailable: 1, selector: {}}
    status: {observedGeneration: 1, disruptionsAllowed: 1}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: p}, spec: {nodeName: a}, status: &ready {conditions: [{type: Ready, status: "True"}]}}
      - {metadata: {name: q}, spec: {nodeName: a}, status: *ready}
steps:
  - expect: {held: [Pod/default/p, Pod/default/q]}
  - apply:
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web, generation: 1}
        spec: {maxUnavailable: 1, selector: {}}
        status: {disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0, expectedPods: 0}
    expect: {held: [Pod/default/p, Pod/default/q]}
  - apply:
      - &current
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: web, generation: 2}
        spec: {maxUnavailable: 1, selector: {}}
        status: {observedGeneration: 2, disruptionsAllowed: 1}
    expect: {evicted: [Pod/default/p], held: [Pod/default/q]}
  - delete: [Pod/default/p]
    expect: {held: [Pod/default/q]}
  - delete: [PodDisruptionBudget/default/web]
    expect: {evicted: [Pod/default/q]}
  - apply: [*current]
    expect: {evicted: [Pod/default/q], held: []}
