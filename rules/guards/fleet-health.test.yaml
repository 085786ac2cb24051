name: 6 of 10 clusters unhealthy is above 55%, and 5 is not
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {haltAboveUnhealthy: 55%}}
  - &clustera
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: a}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {<<: *clustera, metadata: {name: b}}
  - {<<: *clustera, metadata: {name: c}}
  - {<<: *clustera, metadata: {name: d}}
  - {<<: *clustera, metadata: {name: e}}
  - {<<: *clustera, metadata: {name: f}}
  - &clusterg
    apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: g}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {<<: *clusterg, metadata: {name: h}}
  - {<<: *clusterg, metadata: {name: i}}
  - {<<: *clusterg, metadata: {name: j}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: v, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: a}], placement: {}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, annotations: {policy.karmada.io/applied-placement: '{}'}}
    spec: {clusters: [{name: b}], placement: {}}
steps:
  - taint: {Cluster/a: "k:NoExecute", Cluster/b: "k:NoExecute"}
    expect:
      held: [ResourceBinding/default/v, ResourceBinding/default/w]
      evicted: []
  - condition: {Cluster/f: Ready=True}
    expect:
      held: []
      evicted: [ResourceBinding/default/v, ResourceBinding/default/w]
---
name: unhealthy nodes halt only evictions from nodes, and only under the guard that asks
given:
  - apiVersion: taintwise/v1alpha1
    kind: EvictionGuardList
    items:
      - {metadata: {name: wary}, spec: {namespaces: [shop], haltAboveUnhealthy: 1}}
      - {metadata: {name: lax}, spec: {namespaces: [lab], maxEvictions: 9}}
  - apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: a}
        spec: {taints: [{key: k, effect: NoExecute}]}
        status: {conditions: [{type: Ready, status: "True"}, {type: Tuned, status: "True"}]}
      - {metadata: {name: b}, status: &down {conditions: [{type: Ready, status: "False"}]}}
      - {metadata: {name: c}, status: *down}
  - apiVersion: cluster.karmada.io/v1alpha1
    kind: Cluster
    metadata: {name: east}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop}, spec: {nodeName: a}}
  - {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: lab}, spec: {nodeName: a}}
  - apiVersion: work.karmada.io/v1alpha2
    kind: ResourceBinding
    metadata: {name: w, namespace: shop, annotations: {policy.karmada.io/applied-placement: "{}"}}
    spec: {clusters: [{name: east}], placement: {}}
steps:
  - expect:
      held: [{workload: Pod/shop/p, reason: 2 of 3 Nodes are unhealthy}]
      evicted: [Pod/lab/p, ResourceBinding/shop/w]
      warnings: []
  - delete: [EvictionGuard/wary]
    expect: {evicted: [Pod/shop/p, Pod/lab/p, ResourceBinding/shop/w], facts: {FleetHealth: []}}
---
name: part of a fleet is never judged unhealthy
options: {partial: true}
given:
  - {apiVersion: taintwise/v1alpha1, kind: EvictionGuard, metadata: {name: g}, spec: {haltAboveUnhealthy: 55%}}
  - apiVersion: v1
    kind: Node
    metadata: {name: a}
    spec: {taints: [{key: k, effect: NoExecute}]}
    status: {conditions: [{type: Ready, status: "False"}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: a}}
steps:
  - expect: {evicted: [Pod/default/p], held: []}
