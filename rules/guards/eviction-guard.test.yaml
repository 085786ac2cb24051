name: a frozen guard holds only the workloads that it covers
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {namespaces: [shop], frozen: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: q}, spec: {nodeName: a}}
steps:
  - expect:
      held: [{workload: Pod/shop/p, policy: EvictionGuard/g}]
      evicted: [Pod/default/q]
---
name: maxEvictions counts evictions that are already carried out
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1, per: 10m}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: q}, spec: {nodeName: a}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: later}
    spec: {nodeName: a, tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 3600}]}
steps:
  - expect:
      evicted: [Pod/default/p]
      held: [{workload: Pod/default/q, until: 10m}]
      coming: [Pod/default/later]
  - at: 1m
    delete: [Pod/default/p]
  - at: 9m59s
    expect:
      evicted: []
  - at: 10m
    expect:
      evicted: [Pod/default/q]
---
name: of three replicas whose budget allows one disruption, one is evicted and two are held
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: b, resourceVersion: "1"}
    spec: {selector: {matchLabels: {app: web}}}
    status: {disruptionsAllowed: 1}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {app: web}}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: q, labels: {app: web}}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: r, labels: {app: web}}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/p]
      held: [Pod/default/q, Pod/default/r]
      warnings: []
  - at: 1h
    delete: [Pod/default/p]
    expect:
      evicted: []
  - apply:
      - apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: b, resourceVersion: "2"}
        spec: {selector: {matchLabels: {app: web}}}
        status: {disruptionsAllowed: 1}
    expect:
      evicted: [Pod/default/q]
      held: [Pod/default/r]
---
name: a guard with no budget to look at gets a warning
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/p]
      warnings: [no PodDisruptionBudget]
---
name: a pod that is already terminating takes no place under maxEvictions
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {maxEvictions: 1}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p1, deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p2}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p3}, spec: {nodeName: a}}
steps:
  - expect:
      evicted: [Pod/default/p1, Pod/default/p2]
      held: [Pod/default/p3]
---
name: only a guard that respects budgets and covers a pod's eviction is warned that there is no budget
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuardList
    items:
      - {metadata: {name: pods}, spec: {namespaces: [pods], respectDisruptionBudgets: true}}
      - {metadata: {name: bindings}, spec: {namespaces: [bindings], respectDisruptionBudgets: true}}
      - {metadata: {name: idle}, spec: {namespaces: [idle], respectDisruptionBudgets: true, frozen: true}}
      - {metadata: {name: lax}, spec: {maxEvictions: 9}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: c}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: pods}, spec: {nodeName: a}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, namespace: bindings, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: c}], placement: {}}
steps:
  - expect:
      evicted: [Pod/pods/p, ResourceBinding/bindings/w]
      warnings: ["EvictionGuard/pods: spec.respectDisruptionBudgets"]
