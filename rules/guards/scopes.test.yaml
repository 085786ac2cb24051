name: a guard covers exactly the workloads that its namespaces and selector name
given:
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuard
    metadata: {name: by-values}
    spec:
      frozen: true
      namespaces: [shop, bank]
      selector: {matchLabels: {tier: db}, matchExpressions: [{key: app, operator: In, values: [x, "y"]}]}
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuard
    metadata: {name: by-presence}
    spec: {frozen: true, selector: {matchExpressions: [{key: pinned, operator: Exists}]}}
  - apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: x, namespace: shop, labels: {tier: db, app: x}}, spec: {nodeName: a}}
      - {metadata: {name: "y", namespace: bank, labels: {tier: db, app: "y"}}, spec: {nodeName: a}}
      - {metadata: {name: other-app, namespace: shop, labels: {tier: db, app: z}}, spec: {nodeName: a}}
      - {metadata: {name: no-tier, namespace: shop, labels: {app: x}}, spec: {nodeName: a}}
      - {metadata: {name: x, namespace: lab, labels: {tier: db, app: x}}, spec: {nodeName: a}}
      - {metadata: {name: pinned, namespace: lab, labels: {pinned: ""}}, spec: {nodeName: a}}
steps:
  - expect:
      held: [Pod/shop/x, Pod/bank/y, Pod/lab/pinned]
      evicted: [Pod/shop/other-app, Pod/shop/no-tier, Pod/lab/x]
---
name: a budget with no selector covers no pod
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {respectDisruptionBudgets: true}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {minAvailable: 1}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: k, effect: NoExecute}]}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect: {evicted: [Pod/default/p], facts: {ScopeShape: [{namespaced: false}]}}
---
name: a namespace that is neither listed nor in use gives a warning, once the input lists any
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {namespaces: [shopp, empty, used], frozen: true, respectDisruptionBudgets: true}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b, namespace: other}, spec: {selector: {}}}
  - {apiVersion: v1, kind: Node, metadata: {name: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: used}, spec: {nodeName: a}}
steps:
  - expect: {warnings: []}
  - apply: [{apiVersion: v1, kind: Namespace, metadata: {name: empty}}]
    expect: {warnings: ["EvictionGuard/g: spec.namespaces: there is no namespace shopp"]}
